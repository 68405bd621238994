-- name: encoding (postgres)
SELECT current_setting('server_encoding');

-- name: encoding (sqlite)

-- name: now (postgres)
SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint;

-- name: now (sqlite)

-- name: forget-statistics (postgres)

-- name: forget-statistics (sqlite)
-- Without statistics, SQLite plans from the schema alone. Hermes never runs ANALYZE, but a person may have.
DROP TABLE IF EXISTS sqlite_stat1;
