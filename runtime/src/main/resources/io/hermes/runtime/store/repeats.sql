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
SELECT k.event, kept.* FROM unnest(:event::uuid[], :digest) AS k (event, digest), LATERAL (
    SELECT count(*) AS count, coalesce(sum(size), 0) AS bytes, k.digest,
           count(*) FILTER (WHERE digest = k.digest) AS same
    FROM hermes_repeats WHERE event = k.event) AS kept;

-- name: room (sqlite)
SELECT :event AS event, count(*) AS count, coalesce(sum(size), 0) AS bytes, :digest AS digest,
       count(*) FILTER (WHERE digest = :digest) AS same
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
SELECT * FROM hermes_repeats WHERE event = :event::uuid ORDER BY ref;

-- name: of-event (sqlite)
SELECT * FROM hermes_repeats WHERE event = :event ORDER BY ref;

-- name: mark-sent (postgres)
UPDATE hermes_repeats SET sent_as = :sent_as::uuid WHERE event = :event::uuid AND ref = :ref::uuid AND sent_as IS NULL
RETURNING ref;

-- name: mark-sent (sqlite)
UPDATE hermes_repeats SET sent_as = :sent_as WHERE event = :event AND ref = :ref AND sent_as IS NULL RETURNING ref;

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

-- name: empty-sent (postgres)
-- The digest stays, so that the same body is not kept again.
UPDATE hermes_repeats r SET body = '', content_type = NULL, headers = '{}', query = '{}', envelope = NULL
FROM (SELECT ref, parent FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref OFFSET 0) AS e
WHERE r.event = ANY (ARRAY[e.parent]) AND r.sent_as = e.ref;

-- name: empty-sent (sqlite)
UPDATE hermes_repeats
SET body = x'', content_type = NULL, headers = CAST('{}' AS BLOB), query = CAST('{}' AS BLOB), envelope = NULL
WHERE event = (SELECT parent FROM hermes_events WHERE ref = :ref) AND sent_as = :ref;
