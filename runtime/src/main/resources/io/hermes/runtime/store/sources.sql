-- name: take
INSERT INTO hermes_source_leases AS l (collector, fence, step, ends_at, position) VALUES (:collector, :fence, 0, :ends_at, '')
ON CONFLICT (collector) DO UPDATE SET fence = excluded.fence, step = 0, ends_at = excluded.ends_at WHERE l.ends_at <= :now
RETURNING position;

-- name: renew
UPDATE hermes_source_leases SET ends_at = :ends_at WHERE collector = :collector AND fence = :fence RETURNING fence;

-- name: release
UPDATE hermes_source_leases SET fence = 0, ends_at = :now WHERE collector = :collector AND fence = :fence;

-- name: holds
SELECT fence FROM hermes_source_leases WHERE collector = :collector AND fence = :fence;

-- name: advance
UPDATE hermes_source_leases SET step = :step, position = :position
WHERE collector = :collector AND fence = :fence AND step < :step RETURNING fence;

-- name: abandoned
-- Its position goes first, so that a collector that returns meanwhile starts afresh.
UPDATE hermes_source_leases SET fence = 0, position = ''
WHERE collector = (SELECT collector FROM hermes_source_leases WHERE ends_at < :before ORDER BY collector LIMIT 1)
  AND ends_at < :before
RETURNING collector;

-- name: remove
DELETE FROM hermes_source_leases WHERE collector = :collector;

-- name: keep (postgres)
INSERT INTO hermes_remembered (collector, key, outline, content) SELECT :collector, unnest(:key), unnest(:outline), unnest(:content)
ON CONFLICT (collector, key) DO UPDATE SET outline = excluded.outline, content = excluded.content;

-- name: keep (sqlite)
INSERT INTO hermes_remembered (collector, key, outline, content) VALUES (:collector, :key, :outline, :content)
ON CONFLICT (collector, key) DO UPDATE SET outline = excluded.outline, content = excluded.content;

-- name: forget (postgres)
DELETE FROM hermes_remembered WHERE collector = :collector AND key = ANY (:key::text[]);

-- name: forget (sqlite)
DELETE FROM hermes_remembered WHERE collector = :collector AND key = :key;

-- name: read (postgres)
SELECT key, outline, content FROM hermes_remembered WHERE collector = :collector AND key = ANY (:key::text[]);

-- name: read (sqlite)
SELECT key, outline, content FROM hermes_remembered WHERE collector = :collector AND key = :key;

-- name: keys-after
SELECT key FROM hermes_remembered WHERE collector = :collector AND key > :after ORDER BY key LIMIT :count;

-- name: headers-of-leased (postgres)
SELECT e.collector, e.headers
FROM (SELECT collector, headers FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref OFFSET 0) AS e
WHERE EXISTS (SELECT 1 FROM hermes_source_leases l WHERE l.collector = e.collector COLLATE "C" OFFSET 0);

-- name: headers-of-leased (sqlite)
SELECT e.collector, e.headers FROM hermes_events e
WHERE e.ref = :ref AND EXISTS (SELECT 1 FROM hermes_source_leases l WHERE l.collector = e.collector);

-- name: erase (postgres)
UPDATE hermes_remembered SET content = NULL WHERE collector = :collector AND key = ANY (:key::text[]);

-- name: erase (sqlite)
UPDATE hermes_remembered SET content = NULL WHERE collector = :collector AND key = :key;
