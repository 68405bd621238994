-- name: deliveries
SELECT * FROM hermes_slim_deliveries ORDER BY event, route, action;

-- name: deliveries (postgres)
SELECT * FROM hermes_slim_deliveries UNION ALL SELECT d.*, length(d.steps) FROM hermes_bundles b, hermes_unpack(b) d
ORDER BY event, route, action;

-- name: ready-index-reads
SELECT pg_stat_get_xact_tuples_returned('hermes_deliveries_ready'::regclass);

-- name: events-with-attempts
SELECT event FROM hermes_attempts;

-- name: tally-index-reads
SELECT pg_stat_get_xact_tuples_returned('hermes_tallies_by_writer'::regclass)
     + pg_stat_get_xact_tuples_returned('hermes_tally_horizon_latest'::regclass)
     + pg_stat_get_xact_tuples_returned('hermes_tallies'::regclass)
     + pg_stat_get_xact_tuples_returned('hermes_tally_horizon'::regclass);

-- name: one-row
SELECT 1;

-- name: too-big-for-sqlite
SELECT zeroblob(3000000000);

-- name: count-namesakes
SELECT count(*) FROM hermes_namesakes;

-- name: count-repeated
SELECT count(*) FROM hermes_repeated;

-- name: count-repeats
SELECT count(*) FROM hermes_repeats;

-- name: cancel-keys
SELECT (SELECT count(*) FROM hermes_cancel_keys) + (SELECT count(*) FROM hermes_cancellers);

-- name: set-group-phase
UPDATE hermes_groups SET phase = :phase WHERE phase = :was;
