CREATE TABLE hermes_owner (
    id      INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
    runtime TEXT NOT NULL
) STRICT;
