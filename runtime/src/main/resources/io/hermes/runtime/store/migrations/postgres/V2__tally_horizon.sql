-- Someone else's long transaction keeps every folded tally from being vacuumed. A horizon tells where live ones can be,
-- so that no scan passes the dead.
ALTER TABLE hermes_tallies ADD writer bigint NOT NULL DEFAULT pg_current_xact_id()::text::bigint;
DROP INDEX hermes_tallies_by_kind;
CREATE INDEX hermes_tallies_by_writer ON hermes_tallies (writer);

-- One row, which each fold replaces.
CREATE TABLE hermes_tally_horizon (
    server  timestamptz NOT NULL,       -- when it started; after a dump and restore, transaction ids mean nothing
    since   bigint NOT NULL,            -- a live tally's writer is this transaction or a later one,
    earlier bigint[] NOT NULL           -- or one of these
) WITH (autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
CREATE INDEX hermes_tally_horizon_latest ON hermes_tally_horizon (server, since);

-- All rows of hermes_tallies.
CREATE VIEW hermes_live_tallies AS
WITH horizon AS (
    SELECT since, earlier FROM hermes_tally_horizon WHERE server = pg_postmaster_start_time()
    ORDER BY since DESC LIMIT 1)
SELECT ctid AS place, writer, kind, counts FROM hermes_tallies WHERE writer >= coalesce((SELECT since FROM horizon), 0)
UNION ALL
SELECT ctid, writer, kind, counts FROM hermes_tallies WHERE writer = ANY ((SELECT earlier FROM horizon)::bigint[]);
