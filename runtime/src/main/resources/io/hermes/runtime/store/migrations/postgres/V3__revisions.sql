-- The versions of the rules that pods are running, so that one on older rules leaves newer work alone.
CREATE TABLE hermes_revisions (
    revision    bigint NOT NULL,
    fingerprint bigint NOT NULL,        -- a hash of the routes and executors
    seen_at     bigint NOT NULL,
    PRIMARY KEY (revision, fingerprint)
);

-- Deliveries without large steps, which are read apart once there is memory for them.
CREATE VIEW hermes_slim_deliveries AS
SELECT event, fence, due_at, origin_at, revision, size, rank, line, place, attempts, failures, replay, fallback, shared,
       state, route, action, executor, reason,
       CASE WHEN length(steps) <= 4096 THEN steps END AS steps, length(steps) AS steps_size
FROM hermes_deliveries;
