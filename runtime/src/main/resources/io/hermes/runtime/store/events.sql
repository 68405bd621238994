-- name: insert (postgres)
INSERT INTO hermes_events (
    ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
    executors, problems, parent, parent_id, envelope, content_type, headers, query, body)
SELECT unnest(:ref::uuid[]), unnest(:identity::uuid[]), unnest(:flow::bigint[]), unnest(:received_at::bigint[]),
       unnest(:priority::bigint[]), unnest(:hops::bigint[]), unnest(:outcome), unnest(:collector), unnest(:source),
       unnest(:event_id), unnest(:type), unnest(:key), unnest(:routes), unnest(:executors), unnest(:problems),
       unnest(:parent::uuid[]), unnest(:parent_id), unnest(:envelope::uuid[]), unnest(:content_type),
       unnest(:headers), unnest(:query), unnest(:body)
ON CONFLICT (identity) DO NOTHING
RETURNING ref;

-- name: insert-assuming-new (postgres)
WITH new AS (
    INSERT INTO hermes_events (
        ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
        executors, problems, parent, parent_id, envelope, content_type, headers, query, body)
    SELECT unnest(:ref::uuid[]), unnest(:identity::uuid[]), unnest(:flow::bigint[]), unnest(:received_at::bigint[]),
           unnest(:priority::bigint[]), unnest(:hops::bigint[]), unnest(:outcome), unnest(:collector), unnest(:source),
           unnest(:event_id), unnest(:type), unnest(:key), unnest(:routes), unnest(:executors), unnest(:problems),
           unnest(:parent::uuid[]), unnest(:parent_id), unnest(:envelope::uuid[]), unnest(:content_type),
           unnest(:headers), unnest(:query), unnest(:body)
    ON CONFLICT (identity) DO NOTHING
    RETURNING identity)
SELECT set_config('hermes.refuted', coalesce(array_agg(identity), '{}')::text, true) FROM new HAVING count(*) < :count;

-- name: insert-assuming-new (sqlite)

-- name: take-back (postgres)
-- Undoes the statement above if it has failed.
DELETE FROM hermes_events WHERE identity = ANY (nullif(current_setting('hermes.refuted', true), '')::uuid[]);

-- name: take-back (sqlite)

-- name: insert-new (postgres)
INSERT INTO hermes_events (
    ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
    executors, problems, parent, parent_id, envelope, content_type, headers, query, body)
SELECT unnest(:ref::uuid[]), unnest(:identity::uuid[]), unnest(:flow::bigint[]), unnest(:received_at::bigint[]),
       unnest(:priority::bigint[]), unnest(:hops::bigint[]), unnest(:outcome), unnest(:collector), unnest(:source),
       unnest(:event_id), unnest(:type), unnest(:key), unnest(:routes), unnest(:executors), unnest(:problems),
       unnest(:parent::uuid[]), unnest(:parent_id), unnest(:envelope::uuid[]), unnest(:content_type),
       unnest(:headers), unnest(:query), unnest(:body);

-- name: insert-new (sqlite)
INSERT INTO hermes_events (
    ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
    executors, problems, parent, parent_id, envelope, content_type, headers, query, body)
VALUES (
    :ref, :identity, :flow, :received_at, :priority, :hops, :outcome, :collector, :source, :event_id, :type, :key,
    :routes, :executors, :problems, :parent, :parent_id, :envelope, :content_type, :headers, :query, :body);

-- name: insert (sqlite)
INSERT INTO hermes_events (
    ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
    executors, problems, parent, parent_id, envelope, content_type, headers, query, body)
VALUES (
    :ref, :identity, :flow, :received_at, :priority, :hops, :outcome, :collector, :source, :event_id, :type, :key,
    :routes, :executors, :problems, :parent, :parent_id, :envelope, :content_type, :headers, :query, :body)
ON CONFLICT DO NOTHING
RETURNING ref;

-- name: insert-envelopes (postgres)
INSERT INTO hermes_envelopes (ref, content_type, body)
SELECT unnest(:ref::uuid[]), unnest(:content_type), unnest(:body) WHERE ASSUMED
ON CONFLICT DO NOTHING;

-- name: insert-envelopes (sqlite)
INSERT INTO hermes_envelopes (ref, content_type, body) VALUES (:ref, :content_type, :body) ON CONFLICT DO NOTHING;

-- name: by-ref (postgres)
SELECT *, (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact
FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: by-ref (sqlite)
SELECT *, (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact
FROM hermes_events WHERE ref = :ref;

-- name: envelope (postgres)
SELECT content_type, body FROM hermes_envelopes WHERE ref = :ref::uuid;

-- name: envelope (sqlite)
SELECT content_type, body FROM hermes_envelopes WHERE ref = :ref;

-- name: set-flow (postgres)
UPDATE hermes_events
SET flow = :flow, outcome = :outcome, routes = :routes, executors = :executors, problems = :problems
WHERE identity = (SELECT identity FROM hermes_events WHERE ref = ANY (ARRAY[:ref::uuid]) ORDER BY ref);

-- name: set-flow (sqlite)
UPDATE hermes_events
SET flow = :flow, outcome = :outcome, routes = :routes, executors = :executors, problems = :problems
WHERE ref = :ref;

-- name: save-cursors (postgres)
INSERT INTO hermes_cursors (collector, name, value) SELECT unnest(:collector), unnest(:name), unnest(:value)
ON CONFLICT (collector, name) DO UPDATE SET value = excluded.value;

-- name: save-cursors (sqlite)
INSERT INTO hermes_cursors (collector, name, value) VALUES (:collector, :name, :value)
ON CONFLICT (collector, name) DO UPDATE SET value = excluded.value;

-- name: cursor
SELECT value FROM hermes_cursors WHERE collector = :collector AND name = :name;

-- name: standing (postgres)
SELECT ref, erased, outcome, collector, routes, executors, type FROM hermes_events
WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: standing (sqlite)
SELECT ref, erased, outcome, collector, routes, executors, type FROM hermes_events WHERE ref = :ref;

-- name: insert-redactions (postgres)
INSERT INTO hermes_redactions (event, paths) SELECT unnest(:ref::uuid[]), unnest(:paths) WHERE ASSUMED;

-- name: insert-redactions (sqlite)
INSERT INTO hermes_redactions (event, paths) VALUES (:ref, :paths);
