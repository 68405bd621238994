-- Collectors that one pod at a time may run.
CREATE TABLE hermes_source_leases (
    collector text COLLATE "C" PRIMARY KEY,
    fence     bigint NOT NULL,          -- the holder's own number, or 0
    step      bigint NOT NULL,          -- of the holder's last checkpoint
    ends_at   bigint NOT NULL,
    position  text NOT NULL
);

-- What such a collector last saw of each thing that it follows.
CREATE TABLE hermes_remembered (
    collector text COLLATE "C" NOT NULL,
    key       text COLLATE "C" NOT NULL,
    outline   text NOT NULL,            -- its name and version
    content   bytea,                    -- NULL once erased
    PRIMARY KEY (collector, key)
);
