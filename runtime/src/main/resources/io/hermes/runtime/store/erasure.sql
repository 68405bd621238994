-- name: erase-events (postgres)
UPDATE hermes_events SET erased = true, body = '', content_type = NULL, headers = '{}', query = '{}', problems = ''
WHERE identity = ANY (ARRAY(SELECT identity FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref))
  AND NOT erased
RETURNING envelope;

-- name: erase-events (sqlite)
UPDATE hermes_events
SET erased = 1, body = x'', content_type = NULL, headers = CAST('{}' AS BLOB), query = CAST('{}' AS BLOB), problems = ''
WHERE ref = :ref AND NOT erased
RETURNING envelope;

-- name: erase-envelopes (postgres)
UPDATE hermes_envelopes SET body = '', content_type = NULL WHERE ref = ANY (:ref::uuid[]);

-- name: erase-envelopes (sqlite)
UPDATE hermes_envelopes SET body = x'', content_type = NULL WHERE ref = :ref;

-- name: erase-attempts (postgres)
UPDATE hermes_attempts SET output = '', message = '' WHERE event = ANY (:ref::uuid[]);

-- name: erase-attempts (sqlite)
UPDATE hermes_attempts SET output = x'', message = '' WHERE event = :ref;

-- name: erase-steps (postgres)
UPDATE hermes_deliveries SET steps = NULL WHERE event = ANY (:ref::uuid[]);

-- name: erase-steps (sqlite)
UPDATE hermes_deliveries SET steps = NULL WHERE event = :ref;
