CREATE TABLE hermes_groups (
    id        TEXT NOT NULL PRIMARY KEY,
    key       TEXT NOT NULL,
    opener    TEXT NOT NULL,
    leader    TEXT,
    opened_at INTEGER NOT NULL,
    last_at   INTEGER NOT NULL,
    due_at    INTEGER,
    bytes     INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    hides     INTEGER NOT NULL,
    phase     TEXT NOT NULL,
    route     TEXT NOT NULL,
    types     TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX hermes_groups_open ON hermes_groups (key) WHERE phase = 'OPEN';
CREATE INDEX hermes_groups_due ON hermes_groups (due_at, opener) WHERE due_at IS NOT NULL;
CREATE INDEX hermes_groups_by_leader ON hermes_groups (leader) WHERE leader IS NOT NULL;

CREATE TABLE hermes_members (
    event     TEXT NOT NULL,
    group_id  TEXT NOT NULL,
    bytes     INTEGER NOT NULL,
    weight    INTEGER NOT NULL,
    type      TEXT NOT NULL,
    collector TEXT NOT NULL,
    PRIMARY KEY (group_id, event)
) STRICT, WITHOUT ROWID;
CREATE INDEX hermes_members_by_event ON hermes_members (event);

CREATE TABLE hermes_changed_members (
    event TEXT NOT NULL,
    route TEXT NOT NULL
) STRICT;
CREATE INDEX hermes_changed_members_by_event ON hermes_changed_members (event);
