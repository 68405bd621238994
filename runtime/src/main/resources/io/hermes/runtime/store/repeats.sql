-- name: count (postgres)
INSERT INTO hermes_repeated (event, not_kept) SELECT unnest(:event::uuid[]), unnest(:count::bigint[])
ON CONFLICT (event) DO UPDATE SET not_kept = hermes_repeated.not_kept + excluded.not_kept;

-- name: count (sqlite)
INSERT INTO hermes_repeated (event, not_kept) VALUES (:event, :count)
ON CONFLICT (event) DO UPDATE SET not_kept = hermes_repeated.not_kept + excluded.not_kept;

-- name: not-kept (postgres)
SELECT not_kept FROM hermes_repeated WHERE event = :event::uuid;

-- name: not-kept (sqlite)
SELECT not_kept FROM hermes_repeated WHERE event = :event;

-- name: room (postgres)
SELECT k.event, kept.* FROM unnest(:event::uuid[], :digest, :key) AS k (event, digest, key), LATERAL (
    SELECT count(*) AS count, coalesce(sum(size), 0) AS bytes, k.digest,
           count(*) FILTER (WHERE digest = k.digest) AS same,
           k.key, count(*) FILTER (WHERE digest = '' AND key = k.key) AS erased
    FROM hermes_repeats WHERE event = k.event) AS kept;

-- name: room (sqlite)
SELECT :event AS event, count(*) AS count, coalesce(sum(size), 0) AS bytes, :digest AS digest,
       count(*) FILTER (WHERE digest = :digest) AS same,
       :key AS key, count(*) FILTER (WHERE digest = '' AND key = :key) AS erased
FROM hermes_repeats WHERE event = :event;

-- name: insert (postgres)
INSERT INTO hermes_repeats (
    event, ref, digest, size, received_at, priority, hops, key, content_type, redact, headers, query, envelope, body)
SELECT unnest(:event::uuid[]), unnest(:ref::uuid[]), unnest(:digest), unnest(:size::bigint[]),
       unnest(:received_at::bigint[]), unnest(:priority::bigint[]), unnest(:hops::bigint[]), unnest(:key),
       unnest(:content_type), unnest(:redact), unnest(:headers), unnest(:query), unnest(:envelope), unnest(:body);

-- name: insert (sqlite)
INSERT INTO hermes_repeats (
    event, ref, digest, size, received_at, priority, hops, key, content_type, redact, headers, query, envelope, body)
VALUES (
    :event, :ref, :digest, :size, :received_at, :priority, :hops, :key, :content_type, :redact, :headers, :query,
    :envelope, :body);

-- name: of-event (postgres)
SELECT * FROM hermes_repeats WHERE event = :event::uuid AND digest <> '' ORDER BY ref;

-- name: of-event (sqlite)
SELECT * FROM hermes_repeats WHERE event = :event AND digest <> '' ORDER BY ref;

-- name: mark-sent (postgres)
UPDATE hermes_repeats SET sent_as = :sent_as::uuid WHERE event = :event::uuid AND ref = :ref::uuid AND sent_as IS NULL
  AND digest <> ''
RETURNING ref;

-- name: mark-sent (sqlite)
UPDATE hermes_repeats SET sent_as = :sent_as WHERE event = :event AND ref = :ref AND sent_as IS NULL AND digest <> ''
RETURNING ref;

-- name: take-orphans (postgres)
DELETE FROM hermes_repeated r
WHERE event > :after::uuid AND event <= :last::uuid
  AND (SELECT true FROM hermes_events WHERE ref = ANY (ARRAY[r.event]) ORDER BY ref LIMIT 1) IS NULL
RETURNING event;

-- name: take-orphans (sqlite)
DELETE FROM hermes_repeated
WHERE event > :after AND event <= :last AND NOT EXISTS (SELECT 1 FROM hermes_events WHERE ref = event)
RETURNING event;

-- name: delete (postgres)
DELETE FROM hermes_repeats WHERE event = ANY (:ref::uuid[]);

-- name: delete (sqlite)
DELETE FROM hermes_repeats WHERE event = :ref;

-- name: delete-unsent (postgres)
DELETE FROM hermes_repeats WHERE event = ANY (:ref::uuid[]) AND sent_as IS NULL;

-- name: delete-unsent (sqlite)
DELETE FROM hermes_repeats WHERE event = :ref AND sent_as IS NULL;

-- name: sent-copies (postgres)
-- The sent repeats of these events, and those that were sent as one of them.
SELECT r.event, r.ref
FROM (SELECT ref, parent FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref OFFSET 0) AS e, LATERAL (
    SELECT event, ref FROM hermes_repeats
    WHERE event = ANY (ARRAY[e.ref, e.parent]) AND (event = e.ref OR sent_as = e.ref) AND digest <> '' OFFSET 0) AS r;

-- name: sent-copies (sqlite)
SELECT event, ref FROM hermes_repeats
WHERE event IN (:ref, (SELECT parent FROM hermes_events WHERE ref = :ref)) AND (event = :ref OR sent_as = :ref)
  AND digest <> '';

-- name: with-key (postgres)
SELECT event, ref, sent_as FROM hermes_repeats
WHERE key = :key AND ref > :after::uuid AND ref < :before::uuid AND digest <> '' ORDER BY ref LIMIT :count;

-- name: with-key (sqlite)
SELECT event, ref, sent_as FROM hermes_repeats
WHERE key = :key AND ref > :after AND ref < :before AND digest <> '' ORDER BY ref LIMIT :count;

-- name: take-resent-elements (postgres)
DELETE FROM hermes_resent_elements
WHERE event = :event::uuid AND body = (SELECT body FROM hermes_repeats WHERE event = :event::uuid AND ref = :ref::uuid)
RETURNING envelope, body;

-- name: take-resent-elements (sqlite)
DELETE FROM hermes_resent_elements
WHERE event = :event AND body = (SELECT body FROM hermes_repeats WHERE event = :event AND ref = :ref)
RETURNING envelope, body;

-- name: empty (postgres)
-- The key stays, so that a resend does not bring the body back.
UPDATE hermes_repeats
SET digest = '', size = 0, body = '', content_type = NULL, headers = '{}', query = '{}', envelope = NULL
WHERE event = :event::uuid AND ref = :ref::uuid;

-- name: empty (sqlite)
UPDATE hermes_repeats
SET digest = '', size = 0, body = x'', content_type = NULL, headers = CAST('{}' AS BLOB), query = CAST('{}' AS BLOB),
    envelope = NULL
WHERE event = :event AND ref = :ref;
