-- name: owner
SELECT runtime FROM hermes_owner WHERE id = 1;

-- name: claim
INSERT INTO hermes_owner VALUES (1, :runtime) ON CONFLICT DO NOTHING;

-- name: await-former-owner (postgres)
-- Each of its transactions has read this table, so none is left when the lock is granted.
LOCK TABLE hermes_owner IN ACCESS EXCLUSIVE MODE;

-- name: await-former-owner (sqlite)

-- name: take-over
UPDATE hermes_owner SET runtime = :runtime WHERE id = 1 AND runtime = :former;

-- name: fence (postgres)
SELECT hermes_refuse_former_owner() WHERE NOT EXISTS (SELECT FROM hermes_owner WHERE id = 1 AND runtime = :runtime);

-- name: fence (sqlite)
-- The file's lock keeps every other process out.
