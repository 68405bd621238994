-- sql/transaction.sql explains the spellings that leave PostgreSQL only one plan.

-- name: open (postgres)
-- A group that closes while this waits for it is left out.
SELECT * FROM hermes_groups WHERE phase = 'OPEN' AND key = ANY (:ref::uuid[]) ORDER BY key FOR UPDATE;

-- name: open (sqlite)
SELECT * FROM hermes_groups WHERE phase = 'OPEN' AND key = :ref;

-- name: has-work
SELECT 1 FROM (SELECT due_at FROM hermes_groups WHERE due_at <= :now ORDER BY due_at LIMIT 1) AS due
UNION ALL
SELECT 1 FROM (SELECT event FROM hermes_changed_members ORDER BY event LIMIT 1) AS changed;

-- name: first-due
SELECT due_at FROM hermes_groups WHERE due_at <= :now ORDER BY due_at LIMIT 1;

-- name: open-after (postgres)
SELECT * FROM hermes_groups WHERE phase = 'OPEN' AND key > :key::uuid ORDER BY key LIMIT :count;

-- name: open-after (sqlite)
SELECT * FROM hermes_groups WHERE phase = 'OPEN' AND key > :key ORDER BY key LIMIT :count;

-- name: due (postgres)
SELECT * FROM hermes_groups WHERE due_at <= :now ORDER BY due_at, opener LIMIT :count FOR UPDATE SKIP LOCKED;

-- name: due (sqlite)
SELECT * FROM hermes_groups WHERE due_at <= :now ORDER BY due_at, opener LIMIT :count;

-- name: lock (postgres)
SELECT * FROM hermes_groups WHERE id = ANY (:ref::uuid[]) ORDER BY id FOR UPDATE;

-- name: lock (sqlite)
SELECT * FROM hermes_groups WHERE id = :ref;

-- name: holding (postgres)
SELECT m.event, g.*
FROM hermes_members m, LATERAL (SELECT * FROM hermes_groups WHERE id = m.group_id OFFSET 0) AS g
WHERE m.event = ANY (:ref::uuid[]) ORDER BY m.event;

-- name: holding (sqlite)
SELECT m.event, g.* FROM hermes_members m CROSS JOIN hermes_groups g WHERE m.event = :ref AND g.id = m.group_id;

-- name: led-by (postgres)
SELECT * FROM hermes_groups WHERE leader = ANY (:ref::uuid[]) ORDER BY leader;

-- name: led-by (sqlite)
SELECT * FROM hermes_groups WHERE leader = :ref;

-- name: members (postgres)
SELECT * FROM hermes_members WHERE group_id = ANY (:ref::uuid[]) ORDER BY group_id;

-- name: members (sqlite)
SELECT * FROM hermes_members WHERE group_id = :ref;

-- name: insert (postgres)
INSERT INTO hermes_groups (id, key, opener, leader, opened_at, last_at, due_at, bytes, size, hides, phase, route, types)
SELECT unnest(:id::uuid[]), unnest(:key::uuid[]), unnest(:opener::uuid[]), unnest(:leader::uuid[]),
       unnest(:opened_at::bigint[]), unnest(:last_at::bigint[]), unnest(:due_at::bigint[]), unnest(:bytes::bigint[]),
       unnest(:size::bigint[]), unnest(:hides::boolean[]), unnest(:phase), unnest(:route), unnest(:types);

-- name: insert (sqlite)
INSERT INTO hermes_groups (id, key, opener, leader, opened_at, last_at, due_at, bytes, size, hides, phase, route, types)
VALUES (:id, :key, :opener, :leader, :opened_at, :last_at, :due_at, :bytes, :size, :hides, :phase, :route, :types);

-- name: update (postgres)
UPDATE hermes_groups g
SET leader = k.leader, last_at = k.last_at, due_at = k.due_at, bytes = k.bytes, size = k.size, hides = k.hides,
    phase = k.phase, types = k.types
FROM unnest(:id::uuid[], :leader::uuid[], :last_at::bigint[], :due_at::bigint[], :bytes::bigint[], :size::bigint[],
            :hides::boolean[], :phase, :types) AS k (id, leader, last_at, due_at, bytes, size, hides, phase, types)
WHERE g.id = ANY (ARRAY[k.id]);

-- name: update (sqlite)
UPDATE hermes_groups
SET leader = :leader, last_at = :last_at, due_at = :due_at, bytes = :bytes, size = :size, hides = :hides,
    phase = :phase, types = :types
WHERE id = :id;

-- name: delete (postgres)
DELETE FROM hermes_groups WHERE id = ANY (:ref::uuid[]);

-- name: delete (sqlite)
DELETE FROM hermes_groups WHERE id = :ref;

-- name: insert-members (postgres)
INSERT INTO hermes_members (event, group_id, bytes, weight, type, collector)
SELECT unnest(:event::uuid[]), unnest(:group_id::uuid[]), unnest(:bytes::bigint[]), unnest(:weight::bigint[]),
       unnest(:type), unnest(:collector);

-- name: insert-members (sqlite)
INSERT INTO hermes_members (event, group_id, bytes, weight, type, collector)
VALUES (:event, :group_id, :bytes, :weight, :type, :collector);

-- name: delete-members (postgres)
DELETE FROM hermes_members m USING unnest(:event::uuid[], :group_id::uuid[]) AS k (event, group_id)
WHERE m.event = ANY (ARRAY[k.event]) AND m.group_id IS NOT DISTINCT FROM k.group_id;

-- name: delete-members (sqlite)
DELETE FROM hermes_members WHERE event = :event AND group_id = :group_id;

-- name: insert-changed (postgres)
INSERT INTO hermes_changed_members (event, route) SELECT unnest(:event::uuid[]), unnest(:route);

-- name: insert-changed (sqlite)
INSERT INTO hermes_changed_members (event, route) VALUES (:event, :route);

-- name: take-changed (postgres)
DELETE FROM hermes_changed_members
WHERE ctid = ANY (ARRAY(SELECT ctid FROM hermes_changed_members ORDER BY event LIMIT :count))
RETURNING event, route;

-- name: take-changed (sqlite)
DELETE FROM hermes_changed_members
WHERE rowid IN (SELECT rowid FROM hermes_changed_members ORDER BY event LIMIT :count)
RETURNING event, route;
