-- name: restore-flow (postgres)
UPDATE hermes_events SET flow = :flow, outcome = :outcome, routes = :routes, executors = :executors
WHERE identity = (SELECT identity FROM hermes_events WHERE ref = ANY (ARRAY[:ref::uuid]) ORDER BY ref);

-- name: restore-flow (sqlite)
UPDATE hermes_events SET flow = :flow, outcome = :outcome, routes = :routes, executors = :executors WHERE ref = :ref;
