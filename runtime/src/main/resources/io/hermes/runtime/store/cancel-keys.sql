-- sql/transaction.sql explains the spellings that leave PostgreSQL only one plan.

-- name: lock (postgres)
-- Events that only hold a key do not wait for each other.
SELECT count(CASE WHEN cancels THEN pg_advisory_xact_lock(1213353297, lock::integer)
                  ELSE pg_advisory_xact_lock_shared(1213353297, lock::integer) END)
FROM unnest(:lock::bigint[], :cancels::boolean[]) AS k (lock, cancels);

-- name: lock (sqlite)

-- name: insert-holders (postgres)
INSERT INTO hermes_cancel_keys (event, hash, since)
SELECT unnest(:event::uuid[]), unnest(:hash::bigint[]), unnest(:since::bigint[]);

-- name: insert-holders (sqlite)
INSERT INTO hermes_cancel_keys (event, hash, since) VALUES (:event, :hash, :since);

-- name: insert-cancellers (postgres)
INSERT INTO hermes_cancellers (event, hash, reach, owing, route)
SELECT unnest(:event::uuid[]), unnest(:hash::bigint[]), unnest(:reach::uuid[]), false, unnest(:route);

-- name: insert-cancellers (sqlite)
INSERT INTO hermes_cancellers (event, hash, reach, owing, route) VALUES (:event, :hash, :reach, false, :route);

-- name: cancellers-of (postgres)
SELECT k.event, k.hash, k.since, c.event AS canceller, c.route
FROM unnest(:event::uuid[], :hash::bigint[], :since::bigint[]) AS k (event, hash, since),
     LATERAL (SELECT event, route FROM hermes_cancellers WHERE hash = ANY (ARRAY[k.hash]) AND reach > k.event
              ORDER BY hash, reach LIMIT 1) AS c;

-- name: cancellers-of (sqlite)
SELECT :event AS event, hash, :since AS since, c.event AS canceller, route
FROM hermes_cancellers c WHERE hash = :hash AND reach > :event ORDER BY reach LIMIT 1;

-- name: reached-by (postgres)
SELECT h.event, k.hash, h.since, k.event AS canceller, k.route
FROM unnest(:event::uuid[], :hash::bigint[], :reach::uuid[], :route) AS k (event, hash, reach, route),
     LATERAL (SELECT event, since FROM hermes_cancel_keys WHERE hash = ANY (ARRAY[k.hash]) AND event < k.reach
              ORDER BY hash, event LIMIT :count) AS h
LIMIT :count;

-- name: reached-by (sqlite)
SELECT event, hash, since, :event AS canceller, :route AS route
FROM hermes_cancel_keys h WHERE hash = :hash AND h.event < :reach ORDER BY h.event LIMIT :count;

-- name: delete-holders (postgres)
DELETE FROM hermes_cancel_keys h
USING unnest(:event::uuid[], :hash::bigint[], :since::bigint[]) AS k (event, hash, since)
WHERE h.event = ANY (ARRAY[k.event]) AND h.hash + 0 = k.hash AND h.since = k.since;

-- name: delete-holders (sqlite)
DELETE FROM hermes_cancel_keys WHERE event = :event AND hash = :hash AND since = :since;

-- name: set-owing (postgres)
UPDATE hermes_cancellers c SET owing = :owing
FROM unnest(:event::uuid[], :hash::bigint[]) AS k (event, hash)
WHERE c.event = ANY (ARRAY[k.event]) AND c.hash + 0 = k.hash;

-- name: set-owing (sqlite)
UPDATE hermes_cancellers SET owing = :owing WHERE event = :event AND hash = :hash;

-- name: owing (postgres)
SELECT event, hash, reach, route FROM hermes_cancellers WHERE owing ORDER BY reach LIMIT :count FOR UPDATE SKIP LOCKED;

-- name: owing (sqlite)
SELECT event, hash, reach, route FROM hermes_cancellers WHERE owing ORDER BY reach LIMIT :count;

-- name: owed (postgres)
-- While nothing is owing, it reads no key.
SELECT k.event, c.route
FROM (SELECT event, hash FROM hermes_cancel_keys WHERE event = ANY (:ref::uuid[]) ORDER BY event OFFSET 0) AS k,
     LATERAL (SELECT route FROM hermes_cancellers
              WHERE hash = ANY (ARRAY[k.hash]) AND reach > k.event AND owing = (SELECT true)
              ORDER BY hash, reach LIMIT 1) AS c
WHERE (SELECT reach FROM hermes_cancellers WHERE owing ORDER BY reach LIMIT 1) IS NOT NULL;

-- name: owed (sqlite)
SELECT k.event, c.route FROM hermes_cancel_keys k CROSS JOIN hermes_cancellers c INDEXED BY hermes_cancellers_by_hash
WHERE k.event = :ref AND c.hash = k.hash AND c.reach > k.event AND c.owing;

-- name: still-cancelling (postgres)
SELECT event FROM hermes_cancellers WHERE event = ANY (:ref::uuid[]) AND (owing OR reach > :now::uuid) ORDER BY event;

-- name: still-cancelling (sqlite)
SELECT event FROM hermes_cancellers WHERE event = :ref AND (owing OR reach > :now);

-- name: forget-holders (postgres)
DELETE FROM hermes_cancel_keys WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM hermes_cancel_keys WHERE event = ANY (:ref::uuid[]) ORDER BY event));

-- name: forget-holders (sqlite)
DELETE FROM hermes_cancel_keys WHERE event = :ref;

-- name: forget-cancellers (postgres)
DELETE FROM hermes_cancellers WHERE event = ANY (:ref::uuid[]);

-- name: forget-cancellers (sqlite)
DELETE FROM hermes_cancellers WHERE event = :ref;

-- name: held-by (postgres)
SELECT hash FROM hermes_cancel_keys WHERE event = ANY (:ref::uuid[]) ORDER BY event;

-- name: held-by (sqlite)
SELECT hash FROM hermes_cancel_keys WHERE event = :ref;
