-- name: lock-events (postgres)
-- Whoever stores a copy of an event reads it with erased-among, and so comes wholly before or after.
SELECT ref FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref FOR NO KEY UPDATE;

-- name: lock-events (sqlite)

-- name: erased-among (postgres)
SELECT ref, erased FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref FOR SHARE;

-- name: erased-among (sqlite)
SELECT ref, erased FROM hermes_events WHERE ref = :ref;

-- name: erase-events (postgres)
UPDATE hermes_events SET erased = true, body = '', content_type = NULL, headers = '{}', query = '{}', problems = ''
WHERE identity = ANY (ARRAY(SELECT identity FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref))
  AND NOT erased;

-- name: erase-events (sqlite)
UPDATE hermes_events
SET erased = 1, body = x'', content_type = NULL, headers = CAST('{}' AS BLOB), query = CAST('{}' AS BLOB), problems = ''
WHERE ref = :ref AND NOT erased;

-- name: erase-attempts (postgres)
-- A cancellation's note quotes no event, and says who gave the delivery up and why.
UPDATE hermes_attempts SET output = '', message = '' WHERE event = ANY (:ref::uuid[]) AND outcome <> 'cancelled';

-- name: erase-attempts (sqlite)
UPDATE hermes_attempts SET output = x'', message = '' WHERE event = :ref AND outcome <> 'cancelled';

-- name: erase-steps (postgres)
UPDATE hermes_deliveries SET steps = NULL WHERE event = ANY (:ref::uuid[]);

-- name: erase-steps (sqlite)
UPDATE hermes_deliveries SET steps = NULL WHERE event = :ref;

-- name: record (postgres)
INSERT INTO hermes_erasures AS e (day, latest_at, oldest_event) VALUES (:day, :now, :oldest)
ON CONFLICT (day) DO UPDATE
SET latest_at = greatest(e.latest_at, excluded.latest_at), oldest_event = least(e.oldest_event, excluded.oldest_event);

-- name: record (sqlite)
INSERT INTO hermes_erasures (day, latest_at, oldest_event) VALUES (:day, :now, :oldest)
ON CONFLICT (day) DO UPDATE
SET latest_at = max(latest_at, excluded.latest_at), oldest_event = min(oldest_event, excluded.oldest_event);

-- name: recorded
SELECT day FROM hermes_erasures WHERE day >= :day AND latest_at >= :since AND oldest_event <= :arrived_by LIMIT 1;

-- name: ask-for-rewrite (postgres)

-- name: ask-for-rewrite (sqlite)
-- SqliteFile reads this when it closes.
PRAGMA user_version = 1;

-- name: envelopes-holding (postgres)
SELECT ref, envelope FROM (SELECT ref, envelope FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref OFFSET 0) AS e
WHERE envelope IS NOT NULL
UNION ALL
SELECT event, envelope FROM hermes_resent_elements WHERE event = ANY (:ref::uuid[]);

-- name: envelopes-holding (sqlite)
SELECT ref, envelope FROM hermes_events WHERE ref = :ref AND +envelope IS NOT NULL
UNION ALL
SELECT event, envelope FROM hermes_resent_elements WHERE event = :ref;

-- name: elements (postgres)
SELECT body FROM (SELECT body, envelope FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref OFFSET 0) AS e
WHERE envelope = :envelope::uuid
UNION ALL
SELECT body FROM hermes_resent_elements WHERE event = ANY (:ref::uuid[]) AND envelope = :envelope::uuid;

-- name: elements (sqlite)
SELECT body FROM hermes_events WHERE ref = :ref AND +envelope = :envelope
UNION ALL
SELECT body FROM hermes_resent_elements WHERE event = :ref AND envelope = :envelope;

-- name: empty-unused-envelopes (postgres)
UPDATE hermes_envelopes v SET body = '', content_type = NULL
WHERE ref = ANY (:ref::uuid[]) AND (SELECT true FROM hermes_events WHERE envelope = v.ref AND NOT erased LIMIT 1) IS NULL;

-- name: empty-unused-envelopes (sqlite)
UPDATE hermes_envelopes SET body = x'', content_type = NULL
WHERE ref = :ref AND NOT EXISTS (SELECT 1 FROM hermes_events WHERE envelope = :ref AND NOT erased);

-- name: set-envelope (postgres)
UPDATE hermes_envelopes SET body = :body, content_type = :content_type WHERE ref = :envelope::uuid;

-- name: set-envelope (sqlite)
UPDATE hermes_envelopes SET body = :body, content_type = :content_type WHERE ref = :envelope;

-- name: envelope-sizes (postgres)
SELECT ref, (SELECT length(body) FROM hermes_envelopes WHERE ref = e.envelope) AS size
FROM hermes_events e WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: envelope-sizes (sqlite)
SELECT ref, (SELECT length(body) FROM hermes_envelopes WHERE ref = e.envelope) AS size
FROM hermes_events e WHERE ref = :ref;

-- name: insert-resent-elements (postgres)
INSERT INTO hermes_resent_elements (event, envelope, body)
SELECT unnest(:event::uuid[]), unnest(:envelope::uuid[]), unnest(:body);

-- name: insert-resent-elements (sqlite)
INSERT INTO hermes_resent_elements (event, envelope, body) VALUES (:event, :envelope, :body);

-- name: delete-resent-elements (postgres)
DELETE FROM hermes_resent_elements WHERE event = ANY (:ref::uuid[]);

-- name: delete-resent-elements (sqlite)
DELETE FROM hermes_resent_elements WHERE event = :ref;

-- name: insert-batch-members (postgres)
INSERT INTO hermes_batch_members (event, batch, route, action)
SELECT unnest(:event::uuid[]), :batch, unnest(:route), unnest(:action)
ON CONFLICT DO NOTHING;

-- name: insert-batch-members (sqlite)
INSERT OR IGNORE INTO hermes_batch_members (event, batch, route, action) VALUES (:event, :batch, :route, :action);

-- name: seats-of (postgres)
SELECT event, action, batch FROM hermes_batch_members WHERE event = ANY (:ref::uuid[]) ORDER BY event;

-- name: seats-of (sqlite)
SELECT event, action, batch FROM hermes_batch_members WHERE event = :ref;

-- name: seats-in (postgres)
SELECT event, action, batch FROM hermes_batch_members WHERE batch = ANY (:batch::bigint[]) ORDER BY batch;

-- name: seats-in (sqlite)
SELECT event, action, batch FROM hermes_batch_members WHERE batch = :batch;

-- name: take-batch-members (postgres)
DELETE FROM hermes_batch_members
WHERE ctid = ANY (ARRAY(SELECT ctid FROM hermes_batch_members WHERE batch = ANY (:batch::bigint[]) ORDER BY batch))
RETURNING event, route, action;

-- name: take-batch-members (sqlite)
DELETE FROM hermes_batch_members WHERE batch = :batch RETURNING event, route, action;

-- name: delete-batch-members (postgres)
DELETE FROM hermes_batch_members WHERE event = ANY (:ref::uuid[]);

-- name: delete-batch-members (sqlite)
DELETE FROM hermes_batch_members WHERE event = :ref;

-- name: old-calls (postgres)
SELECT event, route, action, executor FROM hermes_attempts
WHERE event = ANY (:ref::uuid[]) AND number > 0 AND started_at < (SELECT max(until) FROM hermes_old_attempts);

-- name: old-calls (sqlite)
SELECT event, route, action, executor FROM hermes_attempts
WHERE event = :ref AND number > 0 AND started_at < (SELECT max(until) FROM hermes_old_attempts);

-- name: old-answers (postgres)
SELECT event, route, action, executor, started_at, output, message FROM hermes_attempts
WHERE event = ANY (:ref::uuid[]) AND number > 0 AND started_at < (SELECT max(until) FROM hermes_old_attempts);

-- name: old-answers (sqlite)
SELECT event, route, action, executor, started_at, output, message FROM hermes_attempts
WHERE event = :ref AND number > 0 AND started_at < (SELECT max(until) FROM hermes_old_attempts);

-- name: end-of-attempts-page (postgres)
SELECT event FROM hermes_attempts WHERE event > :after::uuid AND event < :last::uuid ORDER BY event LIMIT 1 OFFSET :count;

-- name: end-of-attempts-page (sqlite)
SELECT event FROM hermes_attempts WHERE event > :after AND event < :last ORDER BY event LIMIT 1 OFFSET :count;

-- name: attempts-started-between (postgres)
SELECT event, executor, started_at FROM hermes_attempts
WHERE event > :after::uuid AND event <= :last::uuid AND started_at BETWEEN :earliest AND :latest;

-- name: attempts-started-between (sqlite)
SELECT event, executor, started_at FROM hermes_attempts
WHERE event > :after AND event <= :last AND started_at BETWEEN :earliest AND :latest;

-- name: erase-texts (postgres)
-- The notes of skips and cancellations quote no event.
UPDATE hermes_attempts
SET output = '', message = '', reason = CASE WHEN outcome = 'succeeded' THEN :not_whole ELSE reason END
WHERE event = ANY (:ref::uuid[]) AND (length(output) > 0 OR (message <> '' AND outcome IN ('retry', 'failed'))
    OR (outcome = 'succeeded' AND message LIKE '%}'));

-- name: erase-texts (sqlite)
UPDATE hermes_attempts
SET output = x'', message = '', reason = CASE WHEN outcome = 'succeeded' THEN :not_whole ELSE reason END
WHERE event = :ref AND (length(output) > 0 OR (message <> '' AND outcome IN ('retry', 'failed'))
    OR (outcome = 'succeeded' AND message LIKE '%}'));

-- name: erase-problems (postgres)
-- An undecodable event is read again by its problem.
UPDATE hermes_events SET problems = ''
WHERE identity = ANY (ARRAY(
    SELECT identity FROM hermes_events WHERE ref = ANY (:ref::uuid[]) AND problems <> '' AND outcome <> 'undecodable'
    ORDER BY ref));

-- name: erase-problems (sqlite)
UPDATE hermes_events SET problems = '' WHERE ref = :ref AND problems <> '' AND outcome <> 'undecodable';

-- name: insert-reads (postgres)
INSERT INTO hermes_reads (event, source, reader) SELECT unnest(:event::uuid[]), unnest(:source), unnest(:reader)
ON CONFLICT DO NOTHING;

-- name: insert-reads (sqlite)
INSERT OR IGNORE INTO hermes_reads (event, source, reader) VALUES (:event, :source, :reader);

-- name: reads (postgres)
SELECT event, source, reader FROM hermes_reads WHERE event = ANY (:ref::uuid[]);

-- name: reads (sqlite)
SELECT event, source, reader FROM hermes_reads WHERE event = :ref;

-- name: delete-reads (postgres)
DELETE FROM hermes_reads WHERE event = ANY (:ref::uuid[]);

-- name: delete-reads (sqlite)
DELETE FROM hermes_reads WHERE event = :ref;

-- name: insert-due (postgres)
INSERT INTO hermes_due_erasures (event) SELECT unnest(:ref::uuid[]) ON CONFLICT DO NOTHING;

-- name: insert-due (sqlite)
INSERT OR IGNORE INTO hermes_due_erasures (event) VALUES (:ref);

-- name: due
SELECT event FROM hermes_due_erasures ORDER BY event LIMIT :count;

-- name: delete-due (postgres)
DELETE FROM hermes_due_erasures WHERE event = ANY (:ref::uuid[]);

-- name: delete-due (sqlite)
DELETE FROM hermes_due_erasures WHERE event = :ref;

-- name: old-children (postgres)
SELECT ref, parent, collector FROM hermes_events
WHERE parent = ANY (:ref::uuid[]) AND received_at < (SELECT max(until) FROM hermes_old_attempts) ORDER BY parent;

-- name: old-children (sqlite)
SELECT ref, parent, collector FROM hermes_events
WHERE parent = :ref AND received_at < (SELECT max(until) FROM hermes_old_attempts) ORDER BY parent;

-- name: children (postgres)
-- A sent repeat is its sender's own event, and holds nothing of its parent.
SELECT ref FROM hermes_events e
WHERE parent = ANY (:ref::uuid[])
  AND (SELECT true FROM hermes_repeats WHERE event = e.parent AND sent_as = e.ref LIMIT 1) IS NULL
ORDER BY parent;

-- name: children (sqlite)
SELECT ref FROM hermes_events e
WHERE parent = :ref AND NOT EXISTS (SELECT 1 FROM hermes_repeats WHERE event = :ref AND sent_as = e.ref);

-- name: siblings (postgres)
SELECT ref FROM hermes_events WHERE envelope = ANY (:ref::uuid[]) AND NOT erased ORDER BY envelope;

-- name: siblings (sqlite)
SELECT ref FROM hermes_events WHERE envelope = :ref AND NOT erased ORDER BY envelope;

-- name: failures (postgres)
SELECT executor, started_at + duration_ms AS ended_at FROM hermes_attempts
WHERE event = ANY (:ref::uuid[]) AND number > 0 AND outcome <> 'succeeded';

-- name: failures (sqlite)
SELECT executor, started_at + duration_ms AS ended_at FROM hermes_attempts
WHERE event = :ref AND number > 0 AND outcome <> 'succeeded';

-- name: with-id (postgres)
SELECT ref FROM hermes_events WHERE identity BETWEEN :first::uuid AND :last::uuid ORDER BY identity;

-- name: with-id (sqlite)
SELECT ref FROM hermes_events WHERE identity BETWEEN :first AND :last;
