-- What an event's calls read that can hold other events' content, so that an erasure can follow it.
CREATE TABLE hermes_reads (
    event  uuid NOT NULL,
    source text COLLATE "C" NOT NULL,  -- '.elements' of its envelope, or an action for its answer
    reader text COLLATE "C" NOT NULL,  -- an action for its answer, or a dot and the ref of a child
    PRIMARY KEY (event, source, reader)
);

-- Events that may hold what was erased, until they are erased too.
CREATE TABLE hermes_due_erasures (event uuid NOT NULL PRIMARY KEY);
