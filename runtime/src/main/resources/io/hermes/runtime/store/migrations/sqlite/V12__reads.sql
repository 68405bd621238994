CREATE TABLE hermes_reads (
    event  TEXT NOT NULL,
    source TEXT NOT NULL,
    reader TEXT NOT NULL,
    PRIMARY KEY (event, source, reader)
) STRICT, WITHOUT ROWID;

CREATE TABLE hermes_due_erasures (event TEXT NOT NULL PRIMARY KEY) STRICT, WITHOUT ROWID;
