-- Each statement gives refs between :after and :before from one index: the newest or the oldest :count of them.

-- name: newest (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count;

-- name: newest (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref DESC LIMIT :count;

-- name: oldest (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: oldest (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref LIMIT :count;

-- name: newest-repeated (postgres)
SELECT event AS ref FROM hermes_repeated WHERE event > :after::uuid AND event < :before::uuid ORDER BY event DESC LIMIT :count;

-- name: newest-repeated (sqlite)
SELECT event AS ref FROM hermes_repeated WHERE event > :after AND event < :before ORDER BY event DESC LIMIT :count;

-- name: oldest-repeated (postgres)
SELECT event AS ref FROM hermes_repeated WHERE event > :after::uuid AND event < :before::uuid ORDER BY event LIMIT :count;

-- name: oldest-repeated (sqlite)
SELECT event AS ref FROM hermes_repeated WHERE event > :after AND event < :before ORDER BY event LIMIT :count;

-- name: newest-by-key (postgres)
SELECT ref FROM hermes_events WHERE key = ANY (ARRAY[:key::text]) AND key <> '' AND ref > :after::uuid AND ref < :before::uuid
ORDER BY key DESC, ref DESC LIMIT :count;

-- name: newest-by-key (sqlite)
SELECT ref FROM hermes_events WHERE key = :key AND key <> '' AND ref > :after AND ref < :before
ORDER BY ref DESC LIMIT :count;

-- name: oldest-by-key (postgres)
SELECT ref FROM hermes_events WHERE key = ANY (ARRAY[:key::text]) AND key <> '' AND ref > :after::uuid AND ref < :before::uuid
ORDER BY key, ref LIMIT :count;

-- name: oldest-by-key (sqlite)
SELECT ref FROM hermes_events WHERE key = :key AND key <> '' AND ref > :after AND ref < :before
ORDER BY ref LIMIT :count;

-- name: newest-by-flow (postgres)
SELECT ref FROM unnest(:flow::bigint[]) AS k (flow), LATERAL (
    SELECT ref FROM hermes_events WHERE flow = ANY (ARRAY[k.flow]) AND ref > :after::uuid AND ref < :before::uuid
    ORDER BY flow DESC, ref DESC LIMIT :count) AS found
ORDER BY ref DESC LIMIT :count;

-- name: newest-by-flow (sqlite)
SELECT ref FROM hermes_events WHERE flow = :flow AND ref > :after AND ref < :before ORDER BY ref DESC LIMIT :count;

-- name: oldest-by-flow (postgres)
SELECT ref FROM unnest(:flow::bigint[]) AS k (flow), LATERAL (
    SELECT ref FROM hermes_events WHERE flow = ANY (ARRAY[k.flow]) AND ref > :after::uuid AND ref < :before::uuid
    ORDER BY flow, ref LIMIT :count) AS found
ORDER BY ref LIMIT :count;

-- name: oldest-by-flow (sqlite)
SELECT ref FROM hermes_events WHERE flow = :flow AND ref > :after AND ref < :before ORDER BY ref LIMIT :count;

-- name: newest-resting (postgres)
SELECT DISTINCT event AS ref
FROM unnest(:state, :executor, :route, :action, :reason) AS k (state, executor, route, action, reason), LATERAL (
    SELECT event FROM hermes_deliveries
    WHERE state IN ('parked', 'dead', 'cancelled') AND state = ANY (ARRAY[k.state]) AND executor = k.executor
      AND route = k.route AND action = k.action AND reason = k.reason AND event > :after::uuid AND event < :before::uuid
    ORDER BY state DESC, event DESC LIMIT :count) AS found
ORDER BY ref DESC LIMIT :count;

-- name: newest-resting (sqlite)
SELECT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_resting
WHERE (state = 'parked' OR state = 'dead' OR state = 'cancelled') AND state = :state AND executor = :executor
  AND route = :route AND action = :action AND reason = :reason AND event > :after AND event < :before
ORDER BY event DESC LIMIT :count;

-- name: oldest-resting (postgres)
SELECT DISTINCT event AS ref
FROM unnest(:state, :executor, :route, :action, :reason) AS k (state, executor, route, action, reason), LATERAL (
    SELECT event FROM hermes_deliveries
    WHERE state IN ('parked', 'dead', 'cancelled') AND state = ANY (ARRAY[k.state]) AND executor = k.executor
      AND route = k.route AND action = k.action AND reason = k.reason AND event > :after::uuid AND event < :before::uuid
    ORDER BY state, event LIMIT :count) AS found
ORDER BY ref LIMIT :count;

-- name: oldest-resting (sqlite)
SELECT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_resting
WHERE (state = 'parked' OR state = 'dead' OR state = 'cancelled') AND state = :state AND executor = :executor
  AND route = :route AND action = :action AND reason = :reason AND event > :after AND event < :before
ORDER BY event LIMIT :count;

-- name: newest-waiting (postgres)
SELECT DISTINCT event AS ref FROM unnest(:executor) AS k (executor), LATERAL (
    SELECT DISTINCT executor, event FROM hermes_deliveries
    WHERE state IN ('ready', 'scheduled', 'blocked', 'parked') AND executor = ANY (ARRAY[k.executor])
      AND event > :after::uuid AND event < :before::uuid
    ORDER BY executor DESC, event DESC LIMIT :count) AS found
ORDER BY ref DESC LIMIT :count;

-- name: newest-waiting (sqlite)
SELECT DISTINCT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_waiting
WHERE state IN ('ready', 'scheduled', 'blocked', 'parked') AND executor = :executor
  AND event > :after AND event < :before
ORDER BY event DESC LIMIT :count;

-- name: oldest-waiting (postgres)
SELECT DISTINCT event AS ref FROM unnest(:executor) AS k (executor), LATERAL (
    SELECT DISTINCT executor, event FROM hermes_deliveries
    WHERE state IN ('ready', 'scheduled', 'blocked', 'parked') AND executor = ANY (ARRAY[k.executor])
      AND event > :after::uuid AND event < :before::uuid
    ORDER BY executor, event LIMIT :count) AS found
ORDER BY ref LIMIT :count;

-- name: oldest-waiting (sqlite)
SELECT DISTINCT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_waiting
WHERE state IN ('ready', 'scheduled', 'blocked', 'parked') AND executor = :executor
  AND event > :after AND event < :before
ORDER BY event LIMIT :count;

-- name: newest-leased (postgres)
-- This and the rest read an index that is not in the order of refs. OFFSET 0, or in SQLite a plus sign, keeps the
-- range from choosing another.
SELECT DISTINCT ref FROM (
    SELECT event AS ref FROM hermes_deliveries WHERE state = 'leased'
    UNION ALL
    SELECT unnest(event) FROM hermes_bundles WHERE first < :before::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count;

-- name: newest-leased (sqlite)
SELECT DISTINCT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_timed
WHERE state IN ('scheduled', 'leased') AND state = 'leased' AND event > :after AND event < :before
ORDER BY ref DESC LIMIT :count;

-- name: oldest-leased (postgres)
SELECT DISTINCT ref FROM (
    SELECT event AS ref FROM hermes_deliveries WHERE state = 'leased'
    UNION ALL
    SELECT unnest(event) FROM hermes_bundles WHERE first < :before::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: oldest-leased (sqlite)
SELECT DISTINCT event AS ref FROM hermes_deliveries INDEXED BY hermes_deliveries_timed
WHERE state IN ('scheduled', 'leased') AND state = 'leased' AND event > :after AND event < :before
ORDER BY ref LIMIT :count;

-- name: newest-by-id (postgres)
SELECT ref FROM (
    SELECT ref FROM hermes_events WHERE identity BETWEEN :first::uuid AND :last::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count;

-- name: newest-by-id (sqlite)
SELECT ref FROM hermes_events WHERE identity BETWEEN :first AND :last AND +ref > :after AND +ref < :before
ORDER BY +ref DESC LIMIT :count;

-- name: oldest-by-id (postgres)
SELECT ref FROM (
    SELECT ref FROM hermes_events WHERE identity BETWEEN :first::uuid AND :last::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: oldest-by-id (sqlite)
SELECT ref FROM hermes_events WHERE identity BETWEEN :first AND :last AND +ref > :after AND +ref < :before
ORDER BY +ref LIMIT :count;

-- name: newest-by-parent (postgres)
SELECT ref FROM (
    SELECT ref FROM hermes_events WHERE parent = :parent::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count;

-- name: newest-by-parent (sqlite)
SELECT ref FROM hermes_events WHERE parent = :parent AND +ref > :after AND +ref < :before
ORDER BY +ref DESC LIMIT :count;

-- name: oldest-by-parent (postgres)
SELECT ref FROM (
    SELECT ref FROM hermes_events WHERE parent = :parent::uuid OFFSET 0) AS found
WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: oldest-by-parent (sqlite)
SELECT ref FROM hermes_events WHERE parent = :parent AND +ref > :after AND +ref < :before
ORDER BY +ref LIMIT :count;

-- name: newest-delivered (postgres)
-- No index has the executor, which would cost every delivery. So the range must be a short one.
SELECT DISTINCT event AS ref FROM hermes_attempts
WHERE event > :after::uuid AND event < :before::uuid AND executor = :executor AND outcome = 'succeeded'
ORDER BY event DESC LIMIT :count;

-- name: newest-delivered (sqlite)
SELECT DISTINCT event AS ref FROM hermes_attempts
WHERE event > :after AND event < :before AND executor = :executor AND outcome = 'succeeded'
ORDER BY event DESC LIMIT :count;

-- name: oldest-delivered (postgres)
SELECT DISTINCT event AS ref FROM hermes_attempts
WHERE event > :after::uuid AND event < :before::uuid AND executor = :executor AND outcome = 'succeeded'
ORDER BY event LIMIT :count;

-- name: oldest-delivered (sqlite)
SELECT DISTINCT event AS ref FROM hermes_attempts
WHERE event > :after AND event < :before AND executor = :executor AND outcome = 'succeeded'
ORDER BY event LIMIT :count;

-- name: newest-skipping (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count OFFSET :skipped;

-- name: newest-skipping (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref DESC LIMIT :count OFFSET :skipped;

-- name: oldest-skipping (postgres)
SELECT ref FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count OFFSET :skipped;

-- name: oldest-skipping (sqlite)
SELECT ref FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref LIMIT :count OFFSET :skipped;
