CREATE TABLE hermes_namesakes (
    holder   TEXT NOT NULL,
    event    TEXT NOT NULL,
    identity TEXT NOT NULL,
    PRIMARY KEY (holder, event)
) STRICT, WITHOUT ROWID;

CREATE TABLE hermes_repeated (
    event    TEXT NOT NULL PRIMARY KEY,
    not_kept INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE hermes_repeats (
    event        TEXT NOT NULL,
    ref          TEXT NOT NULL,
    digest       TEXT NOT NULL,
    size         INTEGER NOT NULL,
    received_at  INTEGER NOT NULL,
    priority     INTEGER NOT NULL,
    hops         INTEGER NOT NULL,
    sent_as      TEXT,
    key          TEXT NOT NULL,
    content_type TEXT,
    redact       BLOB NOT NULL,
    headers      BLOB NOT NULL,
    query        BLOB NOT NULL,
    envelope     BLOB,
    body         BLOB NOT NULL,
    PRIMARY KEY (event, ref)
) STRICT;
CREATE INDEX hermes_repeats_by_key ON hermes_repeats (key, ref);
