-- The events whose deliveries a route's cancelOn can cancel. A row goes when it has been cancelled, or with its event.
CREATE TABLE hermes_cancel_keys (
    event uuid NOT NULL,
    hash  bigint NOT NULL,              -- of the route and the key
    since bigint NOT NULL,              -- 0, or a number of its own for each time that a person started it again
    PRIMARY KEY (event, hash, since)
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);
CREATE INDEX hermes_cancel_keys_by_hash ON hermes_cancel_keys (hash, event);

-- The events that cancel. A row goes with its event.
CREATE TABLE hermes_cancellers (
    event uuid NOT NULL,
    hash  bigint NOT NULL,
    reach uuid NOT NULL,                -- it cancels the events whose refs are lower
    owing boolean NOT NULL,             -- whether it reached more than one transaction cancels
    route text COLLATE "C" NOT NULL,
    PRIMARY KEY (event, hash)
);
CREATE INDEX hermes_cancellers_by_hash ON hermes_cancellers (hash, reach);
CREATE INDEX hermes_cancellers_owing ON hermes_cancellers (reach) WHERE owing;
