package io.hermes.cli.argo;

/** What is known of a value before any event has come. */
enum Holds {
    BOOLEAN,
    TEXT,
    /** An object or a list of texts. */
    TEXTS,
    /** JSON from a product such as GitHub, whose fields keep their types. */
    SCHEMA,
    ANY
}
