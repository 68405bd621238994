-- name: oldest-transaction (postgres)
-- An old snapshot keeps PostgreSQL from clearing away finished deliveries. Other roles' sessions show their age only
-- to a member of pg_read_all_stats.
SELECT coalesce(max(extract(epoch FROM now() - xact_start)), 0)::bigint FROM pg_stat_activity
WHERE datname = current_database() AND backend_type = 'client backend'
  AND (backend_xmin IS NOT NULL OR backend_xid IS NOT NULL);

-- name: oldest-transaction (sqlite)

-- name: runs
SELECT * FROM hermes_health_runs ORDER BY sort, kind, name, reason;

-- name: lock-runs (postgres)
SELECT pg_advisory_xact_lock(1213353293, -16);

-- name: lock-runs (sqlite)

-- name: put-runs (postgres)
INSERT INTO hermes_health_runs (sort, kind, name, reason, count, first_at, last_at, detail)
SELECT * FROM unnest(:sort::text[], :kind::text[], :name::text[], :reason::text[], :count::bigint[],
                     :first_at::bigint[], :last_at::bigint[], :detail::text[])
ON CONFLICT (sort, kind, name, reason) DO UPDATE
SET count = excluded.count, first_at = excluded.first_at, last_at = excluded.last_at, detail = excluded.detail;

-- name: put-runs (sqlite)
INSERT OR REPLACE INTO hermes_health_runs (sort, kind, name, reason, count, first_at, last_at, detail)
VALUES (:sort, :kind, :name, :reason, :count, :first_at, :last_at, :detail);

-- name: delete-runs (postgres)
DELETE FROM hermes_health_runs r
USING unnest(:sort::text[], :kind::text[], :name::text[], :reason::text[]) AS k (sort, kind, name, reason)
WHERE r.sort = ANY (ARRAY[k.sort]) AND r.kind = k.kind AND r.name = k.name AND r.reason = k.reason;

-- name: delete-runs (sqlite)
DELETE FROM hermes_health_runs WHERE sort = :sort AND kind = :kind AND name = :name AND reason = :reason;
