-- Format 2 changed nothing on SQLite.

CREATE TABLE hermes_revisions (
    revision    INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    seen_at     INTEGER NOT NULL,
    PRIMARY KEY (revision, fingerprint)
) STRICT;

CREATE VIEW hermes_slim_deliveries AS
SELECT event, fence, due_at, origin_at, revision, size, rank, line, place, attempts, failures, replay, fallback, shared,
       state, route, action, executor, reason,
       CASE WHEN length(steps) <= 4096 THEN steps END AS steps, length(steps) AS steps_size
FROM hermes_deliveries;
