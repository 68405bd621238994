-- name: insert
INSERT INTO hermes_tallies (kind, counts) VALUES (:kind, :counts);

-- name: use-index (postgres)
-- Between two vacuums the table is nearly all dead rows, which the planner does not know and the index passes by.
SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true);

-- name: use-index (sqlite)

-- name: of-kind (postgres)
SELECT kind, counts FROM hermes_live_tallies WHERE kind = :kind;

-- name: of-kind (sqlite)
SELECT kind, counts FROM hermes_tallies WHERE kind = :kind;

-- name: all (postgres)
SELECT kind, counts FROM hermes_live_tallies;

-- name: all (sqlite)
SELECT kind, counts FROM hermes_tallies;

-- name: try-lock (postgres)
SELECT pg_try_advisory_xact_lock(1213353293, -1);

-- name: try-lock (sqlite)

-- name: take-scattered (postgres)
WITH small AS (SELECT place FROM hermes_live_tallies WHERE kind = :kind AND length(counts) <= :largest)
DELETE FROM hermes_tallies WHERE ctid = ANY (ARRAY(SELECT place FROM small)) AND EXISTS (SELECT FROM small OFFSET 1)
RETURNING kind, counts;

-- name: take-scattered (sqlite)
DELETE FROM hermes_tallies
WHERE kind = :kind AND length(counts) <= :largest
  AND EXISTS (SELECT 1 FROM hermes_tallies WHERE kind = :kind AND length(counts) <= :largest LIMIT 1 OFFSET 1)
RETURNING kind, counts;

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
  AND rank = (SELECT max(rank) FROM hermes_deliveries WHERE state = 'ready' AND executor = :executor AND rank < :rank)
ORDER BY due_at LIMIT 1;
