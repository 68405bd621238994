-- The paths that an event's collector hid when it was stored. Most events have no row.
CREATE TABLE hermes_redactions (
    event uuid PRIMARY KEY,
    paths bytea NOT NULL                -- JSON
);
