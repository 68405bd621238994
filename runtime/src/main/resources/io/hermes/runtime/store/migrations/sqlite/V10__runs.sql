CREATE TABLE hermes_runs (
    id         TEXT NOT NULL PRIMARY KEY,
    event      TEXT NOT NULL,
    route      TEXT NOT NULL,
    action     TEXT NOT NULL,
    executor   TEXT NOT NULL,
    line       INTEGER,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    address    TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    deadline   INTEGER NOT NULL,
    confirmed  INTEGER NOT NULL,
    stopping   INTEGER NOT NULL,
    state      TEXT NOT NULL,
    spec       TEXT NOT NULL
) STRICT;
