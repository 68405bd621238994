package io.hermes.connectors.kubernetes;

/** What an executor writes on an object for a watch to read, since the object is a copy of its event that can come back. */
public final class Annotations {
    /** It is "true" on an object that was made from an event with hidden fields. */
    public static final String REDACTED = "hermes.io/redacted";

    /** How often the event has passed through Hermes, which ends a loop of a watch and a route. */
    public static final String HOPS = "hermes.io/hops";

    /** Names the event that the object was made from, so that erasing it reaches what a watch has stored. */
    public static final String MADE_FROM = "hermes.io/made-from";

    private Annotations() {}
}
