-- Each statement gives the first :bytes of bodies. No body is compared here, where nobody knows what it hides.

-- name: newest (postgres)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref DESC LIMIT :count;

-- name: newest (sqlite)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref DESC LIMIT :count;

-- name: oldest (postgres)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref > :after::uuid AND ref < :before::uuid ORDER BY ref LIMIT :count;

-- name: oldest (sqlite)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref > :after AND ref < :before ORDER BY ref LIMIT :count;

-- name: by-ref (postgres)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: by-ref (sqlite)
SELECT ref, event_id, key, collector, content_type, substr(body, 1, :bytes) AS start, length(body) AS size,
       outcome = 'undecodable' AS undecodable, parent IS NOT NULL AS emitted, envelope IS NOT NULL AS split,
       (SELECT paths FROM hermes_redactions WHERE event = ref) AS redact,
       (SELECT true FROM hermes_repeated WHERE event = ref) AS repeated
FROM hermes_events WHERE ref = :ref;
