CREATE TABLE hermes_health_runs (
    sort     TEXT NOT NULL,
    kind     TEXT NOT NULL,
    name     TEXT NOT NULL,
    reason   TEXT NOT NULL,
    count    INTEGER NOT NULL,
    first_at INTEGER NOT NULL,
    last_at  INTEGER NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (sort, kind, name, reason)
) STRICT;
