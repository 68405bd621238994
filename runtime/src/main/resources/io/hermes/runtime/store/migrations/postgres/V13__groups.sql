-- The events that a route with gather runs together. One that has started is kept as long as its leader.
CREATE TABLE hermes_groups (
    id        uuid PRIMARY KEY,
    key       uuid NOT NULL,            -- a hash of the route and the key
    opener    uuid NOT NULL,            -- its first member
    leader    uuid,                     -- its last member, once it has started
    opened_at bigint NOT NULL,
    last_at   bigint NOT NULL,
    due_at    bigint,                   -- when it must be looked at
    bytes     bigint NOT NULL,
    size      integer NOT NULL,
    hides     boolean NOT NULL,         -- whether a member has hidden fields
    phase     text NOT NULL,
    route     text COLLATE "C" NOT NULL,
    types     text NOT NULL             -- JSON: those that are awaited and there
) WITH (autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
CREATE UNIQUE INDEX hermes_groups_open ON hermes_groups (key) WHERE phase = 'OPEN';
CREATE INDEX hermes_groups_due ON hermes_groups (due_at, opener) WHERE due_at IS NOT NULL;
CREATE INDEX hermes_groups_by_leader ON hermes_groups (leader) WHERE leader IS NOT NULL;

CREATE TABLE hermes_members (
    event     uuid NOT NULL,
    group_id  uuid NOT NULL,
    bytes     bigint NOT NULL,
    weight    bigint NOT NULL,
    type      text NOT NULL,
    collector text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);
CREATE INDEX hermes_members_by_event ON hermes_members (event);
CREATE INDEX hermes_members_by_group ON hermes_members (group_id);

-- Members whose groups have yet to hear of a change. Writers only append, so they never wait for a group.
CREATE TABLE hermes_changed_members (
    event uuid NOT NULL,
    route text NOT NULL
) WITH (autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
CREATE INDEX hermes_changed_members_by_event ON hermes_changed_members (event);
