-- What the pods tell each other for the judgement of health: refusals, failures, and since when each trouble lasts.
-- It holds names from the rules and Hermes's own words, and nothing of an event or a sender.
CREATE TABLE hermes_health_runs (
    sort     text COLLATE "C" NOT NULL,
    kind     text COLLATE "C" NOT NULL,     -- of the resource
    name     text COLLATE "C" NOT NULL,
    reason   text COLLATE "C" NOT NULL,
    count    bigint NOT NULL,
    first_at bigint NOT NULL,
    last_at  bigint NOT NULL,
    detail   text NOT NULL,
    PRIMARY KEY (sort, kind, name, reason)
) WITH (fillfactor = 50);
