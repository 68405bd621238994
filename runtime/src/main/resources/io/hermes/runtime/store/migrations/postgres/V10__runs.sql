-- What attempts have started outside, such as Jobs. A row goes when its run has ended or has been stopped.
CREATE TABLE hermes_runs (
    id         text COLLATE "C" PRIMARY KEY,
    event      uuid NOT NULL,
    route      text NOT NULL,
    action     text NOT NULL,
    executor   text NOT NULL,
    line       bigint,                  -- that of its delivery's ordering key
    kind       text NOT NULL,
    name       text NOT NULL,
    address    text NOT NULL,
    started_at bigint NOT NULL,
    deadline   bigint NOT NULL,
    confirmed  boolean NOT NULL,        -- whether it is known to have started
    stopping   boolean NOT NULL,        -- whether no delivery wants it any more
    state      text NOT NULL,
    spec       text NOT NULL            -- JSON: its executor, as it was
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);
