package io.hermes.runtime.store.sql;

/** Something that a transaction assumed was not so, and it has changed nothing. */
final class RefutedException extends StoreException {
    private static final long serialVersionUID = 1;

    RefutedException() {
        super("an assumption did not hold");
    }
}
