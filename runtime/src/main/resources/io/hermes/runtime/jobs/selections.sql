-- name: insert
INSERT INTO hermes_selections (id, kind, filter, made_at, reached, complete, total, expires_at)
VALUES (:id, :kind, :filter, :made_at, :reached, false, 0, :expires_at);

-- name: by-id
SELECT * FROM hermes_selections WHERE id = :id;

-- name: extend
-- Of two requests for one page, the second finds that the selection has moved on.
UPDATE hermes_selections SET reached = :next, complete = :complete, total = total + :count, filter = :filter
WHERE id = :id AND reached = :reached AND NOT complete
RETURNING id;

-- name: lock-unexpired
UPDATE hermes_selections SET total = total WHERE id = :id AND (expires_at IS NULL OR expires_at > :now) RETURNING id;

-- name: keep
UPDATE hermes_selections SET expires_at = NULL WHERE id = :id;

-- name: expire
UPDATE hermes_selections SET expires_at = :expires_at, filter = :filter WHERE id = :id;

-- name: expired
SELECT id FROM hermes_selections WHERE expires_at IS NOT NULL AND expires_at <= :now ORDER BY expires_at LIMIT 1;

-- name: delete
DELETE FROM hermes_selections WHERE id = :id;

-- name: highest-replays (postgres)
SELECT k.event, (SELECT max(replay) FROM hermes_attempts WHERE event = k.event
                 AND route LIKE :owned AND route NOT LIKE :foreign) AS replay
FROM unnest(:ref::uuid[]) AS k (event);

-- name: highest-replays (sqlite)
SELECT :ref AS event, max(replay) AS replay FROM hermes_attempts
WHERE event = :ref AND route LIKE :owned AND route NOT LIKE :foreign;

-- name: insert-events (postgres)
INSERT INTO hermes_selected_events (selection, outcome, event, detail)
SELECT :selection, unnest(:outcome), unnest(:event::uuid[]), unnest(:detail);

-- name: insert-events (sqlite)
INSERT INTO hermes_selected_events (selection, outcome, event, detail) VALUES (:selection, :outcome, :event, :detail);

-- name: delete-events (postgres)
DELETE FROM hermes_selected_events WHERE selection = :selection AND outcome = :from AND event = ANY (:event::uuid[])
RETURNING event;

-- name: delete-events (sqlite)
DELETE FROM hermes_selected_events WHERE selection = :selection AND outcome = :from AND event = :event RETURNING event;

-- name: oldest-events (postgres)
SELECT * FROM hermes_selected_events WHERE selection = :selection AND outcome = :outcome AND event > :beyond::uuid
ORDER BY event LIMIT :count;

-- name: oldest-events (sqlite)
SELECT * FROM hermes_selected_events WHERE selection = :selection AND outcome = :outcome AND event > :beyond
ORDER BY event LIMIT :count;

-- name: newest-events (postgres)
SELECT * FROM hermes_selected_events WHERE selection = :selection AND outcome = :outcome AND event < :beyond::uuid
ORDER BY event DESC LIMIT :count;

-- name: newest-events (sqlite)
SELECT * FROM hermes_selected_events WHERE selection = :selection AND outcome = :outcome AND event < :beyond
ORDER BY event DESC LIMIT :count;

-- name: delete-some-events (postgres)
DELETE FROM hermes_selected_events WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM hermes_selected_events WHERE selection = :selection ORDER BY outcome, event LIMIT :count))
RETURNING event;

-- name: delete-some-events (sqlite)
DELETE FROM hermes_selected_events WHERE selection = :selection AND (outcome, event) IN (
    SELECT outcome, event FROM hermes_selected_events WHERE selection = :selection ORDER BY outcome, event LIMIT :count)
RETURNING event;
