-- name: listed (postgres)
SELECT ref, event_id, source, key, received_at, outcome, collector, routes, executors, type, problems, parent, erased,
       length(body) + length(headers) + length(query) AS size, envelope,
       (SELECT length(v.body) FROM hermes_envelopes v WHERE v.ref = envelope) AS envelope_size,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated,
       (SELECT true FROM hermes_groups WHERE leader = ref LIMIT 1) AS leads
FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: listed (sqlite)
SELECT ref, event_id, source, key, received_at, outcome, collector, routes, executors, type, problems, parent, erased,
       length(body) + length(headers) + length(query) AS size, envelope,
       (SELECT length(v.body) FROM hermes_envelopes v WHERE v.ref = envelope) AS envelope_size,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated,
       (SELECT true FROM hermes_groups WHERE leader = ref LIMIT 1) AS leads
FROM hermes_events WHERE ref = :ref;

-- name: weights (postgres)
SELECT ref, octet_length(problems) + octet_length(routes) + octet_length(executors) AS bytes,
       (SELECT count(*) FROM hermes_deliveries WHERE event = ref) AS deliveries
FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: weights (sqlite)
SELECT ref, octet_length(problems) + octet_length(routes) + octet_length(executors) AS bytes,
       (SELECT count(*) FROM hermes_deliveries WHERE event = ref) AS deliveries
FROM hermes_events WHERE ref = :ref;

-- name: attempts (postgres)
SELECT route, action, executor, number, replay, started_at, duration_ms, outcome, reason,
       substr(message, 1, 8192) AS message, substr(output, 1, 8192) AS output
FROM hermes_attempts WHERE event = :ref::uuid
AND route LIKE :owned AND route NOT LIKE :foreign
ORDER BY started_at DESC, number DESC LIMIT :count;

-- name: attempts (sqlite)
SELECT route, action, executor, number, replay, started_at, duration_ms, outcome, reason,
       substr(message, 1, 8192) AS message, substr(output, 1, 8192) AS output
FROM hermes_attempts WHERE event = :ref
AND route LIKE :owned AND route NOT LIKE :foreign
ORDER BY started_at DESC, number DESC LIMIT :count;

-- name: last-messages (postgres)
SELECT k.event, k.route, k.action, last.reason, last.number, substr(last.message, 1, :length) AS message
FROM unnest(:event::uuid[], :route, :action) AS k (event, route, action), LATERAL (
    SELECT reason, number, message FROM hermes_attempts WHERE event = k.event AND route = k.route AND action = k.action
    ORDER BY started_at DESC, number DESC LIMIT 1) AS last;

-- name: last-messages (sqlite)
SELECT event, route, action, reason, number, substr(message, 1, :length) AS message
FROM hermes_attempts WHERE event = :event AND route = :route AND action = :action
ORDER BY started_at DESC, number DESC LIMIT 1;

-- name: successes (postgres)
SELECT event, route, action, executor FROM hermes_attempts
WHERE event = ANY (:ref::uuid[]) AND outcome = 'succeeded' ORDER BY event, replay, started_at;

-- name: successes (sqlite)
SELECT event, route, action, executor FROM hermes_attempts
WHERE event = :ref AND outcome = 'succeeded' ORDER BY replay, started_at;

-- name: head-of-line
SELECT event FROM hermes_deliveries WHERE line = :line AND place IS NOT NULL ORDER BY place LIMIT 1;
