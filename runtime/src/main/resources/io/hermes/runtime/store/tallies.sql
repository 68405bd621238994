-- name: insert (postgres)
INSERT INTO hermes_tallies (kind, counts) SELECT :kind, :counts WHERE ASSUMED;

-- name: insert (sqlite)
INSERT INTO hermes_tallies (kind, counts) VALUES (:kind, :counts);

-- name: of-kinds (postgres)
-- Where the rows hold more than :most bytes together, it gives none of their counts.
SELECT kind, CASE WHEN sum(length(counts)) OVER () <= :most THEN counts END AS counts
FROM hermes_live_tallies WHERE kind IN (:kind, :other_kind);

-- name: of-kinds (sqlite)
SELECT kind, CASE WHEN (SELECT sum(length(counts)) FROM hermes_tallies WHERE kind IN (:kind, :other_kind)) <= :most
                  THEN counts END AS counts
FROM hermes_tallies WHERE kind IN (:kind, :other_kind);

-- name: try-lock (postgres)
SELECT pg_try_advisory_xact_lock(1213353293, -1);

-- name: try-lock (sqlite)

-- name: lock (postgres)
SELECT pg_advisory_xact_lock(1213353293, -1);

-- name: lock (sqlite)

-- name: sizes (postgres)
-- A tally is never updated, and only the holder of the lock deletes one, so its place stays good.
SELECT place::text, kind, length(counts) AS bytes FROM hermes_live_tallies;

-- name: sizes (sqlite)
SELECT rowid AS place, kind, length(counts) AS bytes FROM hermes_tallies;

-- name: take (postgres)
DELETE FROM hermes_tallies WHERE ctid = ANY (:place::tid[]) RETURNING counts;

-- name: take (sqlite)
DELETE FROM hermes_tallies WHERE rowid = :place RETURNING counts;

-- name: slice (postgres)
SELECT substr(counts, :from, :bytes) FROM hermes_tallies WHERE ctid = :place::tid;

-- name: slice (sqlite)
SELECT substr(counts, :from, :bytes) FROM hermes_tallies WHERE rowid = :place;

-- name: delete (postgres)
DELETE FROM hermes_tallies WHERE ctid = ANY (:place::tid[]);

-- name: delete (sqlite)
DELETE FROM hermes_tallies WHERE rowid = :place;

-- name: move-horizon (postgres)
-- A tally that this snapshot cannot see belongs to a transaction that is running, or has yet to begin.
WITH replaced AS (
    DELETE FROM hermes_tally_horizon
    WHERE ctid = (SELECT ctid FROM hermes_tally_horizon ORDER BY server DESC, since DESC LIMIT 1))
INSERT INTO hermes_tally_horizon (server, since, earlier)
SELECT pg_postmaster_start_time(), since, ARRAY(
    SELECT writer FROM hermes_live_tallies WHERE writer < since
    UNION
    SELECT pg_snapshot_xip(pg_current_snapshot())::text::bigint)
FROM CAST(pg_snapshot_xmax(pg_current_snapshot())::text AS bigint) AS since;

-- name: move-horizon (sqlite)

-- name: oldest-ready
SELECT rank, due_at FROM hermes_deliveries
WHERE state = 'ready' AND executor = :executor
  AND rank = (SELECT rank FROM hermes_deliveries WHERE state = 'ready' AND executor = :executor AND rank < :rank
              ORDER BY rank DESC LIMIT 1)
ORDER BY due_at LIMIT 1;

-- name: oldest-waiting
SELECT event FROM hermes_deliveries
WHERE state IN ('ready', 'scheduled', 'blocked', 'parked') AND executor = :executor
ORDER BY event LIMIT 1;

-- name: still-pending (postgres)
SELECT event FROM hermes_deliveries
WHERE event = :event::uuid AND executor = :executor AND state NOT IN ('dead', 'cancelled');

-- name: still-pending (sqlite)
SELECT event FROM hermes_deliveries
WHERE event = :event AND executor = :executor AND state NOT IN ('dead', 'cancelled');

-- name: oldest-leased (postgres)
SELECT executor, event FROM (
    SELECT executor, event, state FROM hermes_deliveries
    WHERE state IN ('scheduled', 'leased') AND due_at >= :since ORDER BY due_at LIMIT :count) AS timed
WHERE state = 'leased'
UNION ALL
(SELECT executor, first FROM hermes_bundles WHERE due_at >= :since ORDER BY due_at LIMIT :count);

-- name: oldest-leased (sqlite)
SELECT executor, event FROM (
    SELECT executor, event, state FROM hermes_deliveries
    WHERE state IN ('scheduled', 'leased') AND due_at >= :since ORDER BY due_at LIMIT :count) AS timed
WHERE state = 'leased';
