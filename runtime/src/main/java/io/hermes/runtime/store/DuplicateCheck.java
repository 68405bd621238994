package io.hermes.runtime.store;

/** How a transaction finds out that an event is known. The cheaper ways fail it when one is. */
enum DuplicateCheck {
    /** The unique index refuses it, which also leaves a line in PostgreSQL's log. */
    NONE,
    /** The check travels with the commit. */
    ASSUMED,
    /** The check takes a round trip of its own, and the transaction goes on with the new events. */
    AWAITED
}
