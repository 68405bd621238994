CREATE TABLE hermes_resent_elements (
    event    TEXT NOT NULL,
    envelope TEXT NOT NULL,
    body     BLOB NOT NULL
) STRICT;
CREATE INDEX hermes_resent_elements_by_event ON hermes_resent_elements (event);

CREATE TABLE hermes_batch_members (
    event  TEXT NOT NULL,
    batch  INTEGER NOT NULL,
    route  TEXT NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (event, batch, route, action)
) STRICT, WITHOUT ROWID;
CREATE INDEX hermes_batch_members_by_batch ON hermes_batch_members (batch);

CREATE TABLE hermes_erasures (
    day          INTEGER PRIMARY KEY,
    latest_at    INTEGER NOT NULL,
    oldest_event INTEGER NOT NULL
) STRICT;

CREATE TABLE hermes_old_attempts (until INTEGER PRIMARY KEY) STRICT;
INSERT INTO hermes_old_attempts SELECT unixepoch() * 1000 + 86400000 WHERE EXISTS (SELECT 1 FROM hermes_events);
