-- name: remove (postgres)
DELETE FROM hermes_events
WHERE identity = ANY (ARRAY(SELECT identity FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref));

-- name: remove (sqlite)
DELETE FROM hermes_events WHERE ref = :ref;

-- name: set-problems (postgres)
UPDATE hermes_events SET problems = :problems
WHERE identity = (SELECT identity FROM hermes_events WHERE ref = ANY (ARRAY[:ref::uuid]) ORDER BY ref) AND NOT erased;

-- name: set-problems (sqlite)
UPDATE hermes_events SET problems = :problems WHERE ref = :ref AND NOT erased;
