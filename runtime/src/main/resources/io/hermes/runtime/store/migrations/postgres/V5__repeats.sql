-- Events that share their id with another. Only one of them can hold the identity that every copy tries first.
CREATE TABLE hermes_namesakes (
    holder   uuid NOT NULL,
    event    uuid NOT NULL,
    identity uuid NOT NULL,             -- the holder's, which passes to a namesake when the holder goes
    PRIMARY KEY (holder, event)
);

-- Events that came again with another body. The row is also the lock under which their repeats are kept.
CREATE TABLE hermes_repeated (
    event    uuid PRIMARY KEY,
    not_kept bigint NOT NULL
);

-- Those other bodies. Id, type, source and collector are the event's.
CREATE TABLE hermes_repeats (
    event        uuid NOT NULL,
    ref          uuid NOT NULL,
    digest       text NOT NULL,         -- the body's SHA-256, or empty once it is erased
    size         bigint NOT NULL,
    received_at  bigint NOT NULL,
    priority     integer NOT NULL,
    hops         integer NOT NULL,
    sent_as      uuid,                  -- the event that a person made of it
    key          text NOT NULL,
    content_type text,
    redact       bytea NOT NULL,        -- JSON
    headers      bytea NOT NULL,        -- JSON
    query        bytea NOT NULL,        -- JSON
    envelope     bytea,                 -- JSON, with its lists emptied
    body         bytea NOT NULL,
    PRIMARY KEY (event, ref)
);
CREATE INDEX hermes_repeats_by_key ON hermes_repeats (key, ref);
