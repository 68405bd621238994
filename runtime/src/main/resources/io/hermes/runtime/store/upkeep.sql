-- name: now (postgres)
SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint;

-- name: now (sqlite)

-- name: lock-finished-events (postgres)
-- Keeps retention from removing an event that is just being replayed.
SELECT pg_advisory_xact_lock(1213353293, -2);

-- name: lock-finished-events (sqlite)

-- name: old-events (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: old-events (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref LIMIT :count;

-- name: old-deliveries (postgres)
SELECT event, state <> 'cancelled' AS open FROM hermes_deliveries WHERE event BETWEEN :first::uuid AND :last::uuid
UNION ALL
SELECT unnest(event), true FROM hermes_bundles WHERE first BETWEEN :earliest::uuid AND :last::uuid;

-- name: old-deliveries (sqlite)
SELECT event, state <> 'cancelled' AS open FROM hermes_deliveries WHERE event BETWEEN :first AND :last;

-- name: delete-events (postgres)
DELETE FROM hermes_events WHERE ref = ANY (:ref::uuid[])
RETURNING outcome, collector, routes, executors, type, envelope;

-- name: delete-events (sqlite)
DELETE FROM hermes_events WHERE ref = :ref RETURNING outcome, collector, routes, executors, type, envelope;

-- name: delete-attempts (postgres)
DELETE FROM hermes_attempts WHERE event = ANY (:ref::uuid[]);

-- name: delete-attempts (sqlite)
DELETE FROM hermes_attempts WHERE event = :ref;

-- name: delete-unused-envelopes (postgres)
DELETE FROM hermes_envelopes v
WHERE ref = ANY (:ref::uuid[]) AND NOT EXISTS (SELECT FROM hermes_events WHERE envelope = v.ref);

-- name: delete-unused-envelopes (sqlite)
DELETE FROM hermes_envelopes WHERE ref = :ref AND NOT EXISTS (SELECT 1 FROM hermes_events WHERE envelope = :ref);

-- name: lock-rate
INSERT INTO hermes_rate_limits (executor, next_at) VALUES (:executor, 0)
ON CONFLICT (executor) DO UPDATE SET next_at = hermes_rate_limits.next_at
RETURNING next_at;

-- name: set-rate
UPDATE hermes_rate_limits SET next_at = :next_at WHERE executor = :executor;
