CREATE TABLE hermes_selections (
    id         TEXT NOT NULL PRIMARY KEY,
    kind       TEXT NOT NULL,
    filter     TEXT NOT NULL,
    made_at    INTEGER NOT NULL,
    reached    TEXT NOT NULL,
    complete   INTEGER NOT NULL,
    total      INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;

CREATE INDEX hermes_selections_expiring ON hermes_selections (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE hermes_selected_events (
    selection TEXT NOT NULL,
    outcome   TEXT NOT NULL,
    event     TEXT NOT NULL,
    detail    BLOB NOT NULL,
    PRIMARY KEY (selection, outcome, event)
) STRICT, WITHOUT ROWID;

CREATE TABLE hermes_job_runs (
    job       TEXT NOT NULL PRIMARY KEY,
    selection TEXT NOT NULL UNIQUE,
    open      INTEGER NOT NULL,
    due_at    INTEGER,
    turn      INTEGER NOT NULL,
    outcomes  TEXT NOT NULL
) STRICT;

CREATE INDEX hermes_job_runs_open ON hermes_job_runs (due_at) WHERE open;
