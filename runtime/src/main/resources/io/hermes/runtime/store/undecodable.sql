-- name: remove (postgres)
DELETE FROM hermes_events
WHERE identity = ANY (ARRAY(SELECT identity FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref));

-- name: remove (sqlite)
DELETE FROM hermes_events WHERE ref = :ref;
