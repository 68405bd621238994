-- SQLite has no bundles.

-- name: insert (postgres)
INSERT INTO hermes_bundles (
    first, id, due_at, executor, event, fence, origin_at, revision, size, rank, fallback, route, action, steps)
SELECT :first::uuid, :id, :until, :for_executor, :event::uuid[], :fence::bigint[], :origin_at::bigint[],
       :revision::bigint[], :size::bigint[], :rank::bigint[], :fallback::boolean[], :route, :action, :steps
WHERE ASSUMED;

-- name: insert (sqlite)

-- name: assume-held (postgres)
SELECT set_config('hermes.refuted', 'held', true)
FROM (SELECT FROM hermes_bundles WHERE first = ANY (:first::uuid[]) AND id = ANY (:id::bigint[]) FOR UPDATE) AS held
HAVING count(*) < :count;

-- name: assume-held (sqlite)

-- name: delete (postgres)
DELETE FROM hermes_bundles WHERE first = ANY (:first::uuid[]) AND id = ANY (:id::bigint[]) AND ASSUMED RETURNING id;

-- name: delete (sqlite)

-- name: unpack (postgres)
WITH gone AS (DELETE FROM hermes_bundles b WHERE first = ANY (:first::uuid[]) AND id = ANY (:id::bigint[]) RETURNING b)
INSERT INTO hermes_deliveries SELECT d.* FROM gone, hermes_unpack(gone.b) d;

-- name: unpack (sqlite)

-- name: unpack-of-events (postgres)
WITH gone AS (
    DELETE FROM hermes_bundles b
    WHERE first BETWEEN :earliest::uuid AND :latest::uuid AND event && :ref::uuid[]
    RETURNING b)
INSERT INTO hermes_deliveries SELECT d.* FROM gone, hermes_unpack(gone.b) d;

-- name: unpack-of-events (sqlite)

-- name: unpack-due (postgres)
WITH gone AS (
    DELETE FROM hermes_bundles b
    WHERE first = ANY (ARRAY(SELECT first FROM hermes_bundles WHERE due_at BETWEEN :since AND :now FOR UPDATE SKIP LOCKED))
    RETURNING b)
INSERT INTO hermes_deliveries SELECT d.* FROM gone, hermes_unpack(gone.b) d;

-- name: unpack-due (sqlite)
