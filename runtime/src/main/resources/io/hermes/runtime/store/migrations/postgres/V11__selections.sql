-- The events that were counted for a job, which touches these and no others.
CREATE TABLE hermes_selections (
    id         text COLLATE "C" PRIMARY KEY,
    kind       text NOT NULL,
    filter     text NOT NULL,               -- JSON
    made_at    bigint NOT NULL,             -- events that arrive later are no part of it
    reached    text NOT NULL,               -- the last ref that was judged
    complete   boolean NOT NULL,
    total      bigint NOT NULL,
    expires_at bigint                       -- null while a job needs it
);

CREATE INDEX hermes_selections_expiring ON hermes_selections (expires_at) WHERE expires_at IS NOT NULL;

-- A row moves from outcome to outcome, so the one index finds what is to do, what waits and what was done.
CREATE TABLE hermes_selected_events (
    selection text COLLATE "C" NOT NULL,
    outcome   text COLLATE "C" NOT NULL,    -- empty until the job reaches it
    event     uuid NOT NULL,
    detail    bytea NOT NULL,               -- the state that was seen; while it waits, how to put it back. Never its content.
    PRIMARY KEY (selection, outcome, event)
);

-- The rest of a job. Release 0.1.0 runs the jobs whose own due_at has come, by their filters, so a job with a row here
-- has a due_at there that never comes.
CREATE TABLE hermes_job_runs (
    job       text COLLATE "C" PRIMARY KEY,
    selection text COLLATE "C" NOT NULL UNIQUE,
    open      boolean NOT NULL,             -- whether it has steps to take, or events that wait
    due_at    bigint,                       -- of the next step; during a step, when its lease ends; null after the last
    turn      bigint NOT NULL,              -- rises with each claim, so that a stale pod can change nothing
    outcomes  text NOT NULL                 -- JSON: how many events have each
);

CREATE INDEX hermes_job_runs_open ON hermes_job_runs (due_at) WHERE open;
