-- name: lock (postgres)
SELECT pg_advisory_xact_lock(1213353294, :executor::integer);

-- name: lock (sqlite)

-- name: all
SELECT id, event, route, action, executor, line, kind, name, address, started_at, deadline, confirmed, stopping, state
FROM hermes_runs ORDER BY id;

-- name: one
SELECT id, event, route, action, executor, line, kind, name, address, started_at, deadline, confirmed, stopping, state
FROM hermes_runs WHERE id = :id;

-- name: spec
SELECT spec FROM hermes_runs WHERE id = :id;

-- name: put (postgres)
INSERT INTO hermes_runs (
    id, event, route, action, executor, line, kind, name, address, started_at, deadline, confirmed, stopping, state, spec)
VALUES (
    :id, :event::uuid, :route, :action, :executor, :line::bigint, :kind, :name, :address, :started_at, :deadline,
    :confirmed, :stopping, :state, :spec)
ON CONFLICT (id) DO UPDATE
SET started_at = excluded.started_at, deadline = excluded.deadline, spec = excluded.spec, state = excluded.state,
    confirmed = hermes_runs.confirmed OR excluded.confirmed;

-- name: put (sqlite)
INSERT INTO hermes_runs (
    id, event, route, action, executor, line, kind, name, address, started_at, deadline, confirmed, stopping, state, spec)
VALUES (
    :id, :event, :route, :action, :executor, :line, :kind, :name, :address, :started_at, :deadline,
    :confirmed, :stopping, :state, :spec)
ON CONFLICT (id) DO UPDATE
SET started_at = excluded.started_at, deadline = excluded.deadline, spec = excluded.spec, state = excluded.state,
    confirmed = hermes_runs.confirmed OR excluded.confirmed;

-- name: confirm
UPDATE hermes_runs SET confirmed = true, state = :state WHERE id = :id;

-- name: abandon
UPDATE hermes_runs SET stopping = true WHERE id = :id RETURNING id;

-- name: delete
DELETE FROM hermes_runs WHERE id = :id;

-- name: delete-unchanged
DELETE FROM hermes_runs WHERE id = :id AND started_at = :started_at AND confirmed = :confirmed;
