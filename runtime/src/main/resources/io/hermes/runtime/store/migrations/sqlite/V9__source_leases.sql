CREATE TABLE hermes_source_leases (
    collector TEXT PRIMARY KEY,
    fence     INTEGER NOT NULL,
    step      INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL,
    position  TEXT NOT NULL
) STRICT;

CREATE TABLE hermes_remembered (
    collector TEXT NOT NULL,
    key       TEXT NOT NULL,
    outline   TEXT NOT NULL,
    content   BLOB,
    PRIMARY KEY (collector, key)
) STRICT;
