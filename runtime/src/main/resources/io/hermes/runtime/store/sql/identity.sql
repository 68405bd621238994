-- name: identity (postgres)
-- A standby has the identity of its primary.
SELECT system_identifier || '/' || oid FROM pg_catalog.pg_control_system(), pg_catalog.pg_database
WHERE datname = pg_catalog.current_database();

-- name: identity (sqlite)

-- name: owner-tables (postgres)
-- Servers that were made from one image share an identity, so the table must be the same too.
SELECT oid FROM pg_catalog.pg_class WHERE relname = 'hermes_owner';

-- name: owner-tables (sqlite)

-- name: own-table (postgres)
SELECT 'hermes_owner'::regclass::oid;

-- name: own-table (sqlite)
