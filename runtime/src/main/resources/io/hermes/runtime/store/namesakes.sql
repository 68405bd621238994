-- name: holders (postgres)
-- The first commit may not have reached the standby. The lock is a write, so this commit waits until it has. It also
-- makes an erasure wait, which then sees the repeats that are kept under it.
SELECT identity, ref, type, outcome, erased, headers, encode(sha256(body), 'hex') AS digest
FROM hermes_events WHERE identity = ANY (:ref::uuid[]) FOR SHARE;

-- name: holders (sqlite)
SELECT identity, ref, type, outcome, erased, headers, body FROM hermes_events WHERE identity = :ref;

-- name: latest-of-key (postgres)
SELECT k.ref AS asked, latest.*
FROM unnest(:ref::uuid[], :key, :collector, :source) AS k (ref, key, collector, source), LATERAL (
    SELECT ref, identity, event_id FROM hermes_events
    WHERE key = ANY (ARRAY[k.key]) AND key <> '' AND ref <= k.ref AND collector = k.collector AND source = k.source
    ORDER BY key DESC, ref DESC LIMIT 1) AS latest;

-- name: latest-of-key (sqlite)
SELECT :ref AS asked, ref, identity, event_id FROM hermes_events
WHERE key = :key AND key <> '' AND ref <= :ref AND collector = :collector AND source = :source
ORDER BY ref DESC LIMIT 1;

-- name: insert (postgres)
INSERT INTO hermes_namesakes (holder, event, identity)
SELECT unnest(:holder::uuid[]), unnest(:event::uuid[]), unnest(:identity::uuid[])
ON CONFLICT DO NOTHING;

-- name: insert (sqlite)
INSERT INTO hermes_namesakes (holder, event, identity) VALUES (:holder, :event, :identity) ON CONFLICT DO NOTHING;

-- name: take-orphans (postgres)
DELETE FROM hermes_namesakes n
WHERE holder > :after::uuid AND holder <= :last::uuid
  AND (SELECT true FROM hermes_events WHERE ref = ANY (ARRAY[n.holder]) ORDER BY ref LIMIT 1) IS NULL
RETURNING holder, event, identity;

-- name: take-orphans (sqlite)
DELETE FROM hermes_namesakes
WHERE holder > :after AND holder <= :last AND NOT EXISTS (SELECT 1 FROM hermes_events WHERE ref = holder)
RETURNING holder, event, identity;

-- name: inherit (postgres)
UPDATE hermes_events SET identity = :identity::uuid
WHERE identity = (SELECT identity FROM hermes_events WHERE ref = ANY (ARRAY[:event::uuid]) ORDER BY ref);

-- name: inherit (sqlite)
UPDATE hermes_events SET identity = :identity WHERE ref = :event;
