-- name: lock-finished-events (postgres)
-- Keeps retention from removing an event that is just being replayed.
SELECT pg_advisory_xact_lock(1213353293, -2);

-- name: lock-finished-events (sqlite)

-- name: old-events (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: old-events (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref LIMIT :count;

-- name: reasons-to-keep (postgres)
-- One statement, so that an event which is just ending shows either its delivery or its last attempt.
SELECT event, state <> 'cancelled' AS keep FROM hermes_deliveries WHERE event BETWEEN :first::uuid AND :last::uuid
UNION ALL
SELECT unnest(event), true FROM hermes_bundles WHERE first BETWEEN :earliest::uuid AND :last::uuid
UNION ALL
SELECT DISTINCT event, true FROM hermes_attempts
WHERE event BETWEEN :first::uuid AND :last::uuid AND started_at + duration_ms >= :ended_before
UNION ALL
SELECT DISTINCT event, true FROM hermes_repeats WHERE event BETWEEN :first::uuid AND :last::uuid AND received_at >= :ended_before
UNION ALL
-- An erasure reaches a child through its parent, from the parent's own parent, a sibling or a batch's neighbour.
SELECT p.ref, true
FROM (SELECT DISTINCT parent FROM hermes_events WHERE parent BETWEEN :first::uuid AND :last::uuid ORDER BY parent) AS c,
     LATERAL (SELECT ref, parent, envelope FROM hermes_events WHERE ref = ANY (ARRAY[c.parent]) ORDER BY ref OFFSET 0) AS p
WHERE p.parent IS NOT NULL OR p.envelope IS NOT NULL
   OR (SELECT true FROM hermes_batch_members WHERE event = ANY (ARRAY[p.ref]) ORDER BY event LIMIT 1);

-- name: reasons-to-keep (sqlite)
SELECT event, state <> 'cancelled' AS keep FROM hermes_deliveries WHERE event BETWEEN :first AND :last
UNION ALL
SELECT DISTINCT event, true FROM hermes_attempts
WHERE event BETWEEN :first AND :last AND started_at + duration_ms >= :ended_before
UNION ALL
SELECT DISTINCT event, true FROM hermes_repeats WHERE event BETWEEN :first AND :last AND received_at >= :ended_before
UNION ALL
SELECT ref, true FROM hermes_events p
WHERE ref IN (SELECT parent FROM hermes_events WHERE parent BETWEEN :first AND :last)
  AND (+parent IS NOT NULL OR +envelope IS NOT NULL OR EXISTS (SELECT 1 FROM hermes_batch_members WHERE event = p.ref));

-- name: delete-events (postgres)
-- A row that is being erased just now may be passed over. A later sweep takes it.
DELETE FROM hermes_events WHERE ctid = ANY (ARRAY(SELECT ctid FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref))
RETURNING ref, outcome, collector, routes, executors, type, envelope;

-- name: delete-events (sqlite)
DELETE FROM hermes_events WHERE ref = :ref RETURNING ref, outcome, collector, routes, executors, type, envelope;

-- name: delete-attempts (postgres)
DELETE FROM hermes_attempts WHERE event = ANY (:ref::uuid[]);

-- name: delete-attempts (sqlite)
DELETE FROM hermes_attempts WHERE event = :ref;

-- name: delete-redactions (postgres)
DELETE FROM hermes_redactions WHERE event = ANY (:ref::uuid[]);

-- name: delete-redactions (sqlite)
DELETE FROM hermes_redactions WHERE event = :ref;

-- name: delete-unused-envelopes (postgres)
DELETE FROM hermes_envelopes v
WHERE ref = ANY (:ref::uuid[]) AND (SELECT true FROM hermes_events WHERE envelope = v.ref LIMIT 1) IS NULL;

-- name: delete-unused-envelopes (sqlite)
DELETE FROM hermes_envelopes WHERE ref = :ref AND NOT EXISTS (SELECT 1 FROM hermes_events WHERE envelope = :ref);

-- name: lock-rate
INSERT INTO hermes_rate_limits (executor, next_at) VALUES (:executor, 0)
ON CONFLICT (executor) DO UPDATE SET next_at = hermes_rate_limits.next_at
RETURNING next_at;

-- name: set-rate
UPDATE hermes_rate_limits SET next_at = :next_at WHERE executor = :executor;

-- name: give-back-rate
-- Only while no other pod has taken the calls after them.
UPDATE hermes_rate_limits SET next_at = :earlier WHERE executor = :executor AND next_at = :next_at;
