CREATE TABLE hermes_cancel_keys (
    event TEXT NOT NULL,
    hash  INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (event, hash, since)
) STRICT, WITHOUT ROWID;
CREATE INDEX hermes_cancel_keys_by_hash ON hermes_cancel_keys (hash, event);

CREATE TABLE hermes_cancellers (
    event TEXT NOT NULL,
    hash  INTEGER NOT NULL,
    reach TEXT NOT NULL,
    owing INTEGER NOT NULL,
    route TEXT NOT NULL,
    PRIMARY KEY (event, hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX hermes_cancellers_by_hash ON hermes_cancellers (hash, reach);
CREATE INDEX hermes_cancellers_owing ON hermes_cancellers (reach) WHERE owing;
