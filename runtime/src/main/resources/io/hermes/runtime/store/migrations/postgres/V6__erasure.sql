-- What an erasure needs in order to find an event's copies.

-- An element that came again in a second message is a duplicate, but that message's envelope holds it too.
CREATE TABLE hermes_resent_elements (
    event    uuid NOT NULL,
    envelope uuid NOT NULL,
    body     bytea NOT NULL
);
CREATE INDEX hermes_resent_elements_by_event ON hermes_resent_elements (event);

-- The deliveries of a batch whose one answer went into the steps of a chain.
CREATE TABLE hermes_batch_members (
    event  uuid NOT NULL,
    batch  bigint NOT NULL,
    route  text COLLATE "C" NOT NULL,
    action text COLLATE "C" NOT NULL,
    PRIMARY KEY (event, batch, route, action)
);
CREATE INDEX hermes_batch_members_by_batch ON hermes_batch_members (batch);

-- A row for each day on which something was erased. By it, each pod judges the files that it has set aside.
CREATE TABLE hermes_erasures (
    day          bigint PRIMARY KEY,
    latest_at    bigint NOT NULL,
    oldest_event bigint NOT NULL        -- when it arrived
);

-- Attempts that started before this may hold a batch's answer. A day covers the rolling upgrade. A new store has no row.
CREATE TABLE hermes_old_attempts (until bigint PRIMARY KEY);
INSERT INTO hermes_old_attempts
SELECT (extract(epoch FROM now()) * 1000)::bigint + 86400000 WHERE EXISTS (SELECT FROM hermes_events);
