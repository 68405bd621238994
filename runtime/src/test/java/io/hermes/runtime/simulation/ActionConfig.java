package io.hermes.runtime.simulation;

import java.util.Set;

/** An action, as a scenario describes it. */
record ActionConfig(String name, String executor, Set<Trait> traits) {
    static final long DELAY_MILLIS = 3_000;
    static final long NOT_BEFORE_MILLIS = 7_000;
    static final long EXPIRY_MILLIS = 25_000;

    enum Trait {
        WHEN_FLAGGED,
        DELAYED,
        EXPIRES,
        CONTINUES_ON_FAILURE,
        /** Its body holds the answer of the action before it. */
        READS_PREVIOUS,
        HAS_FALLBACK,
        /** It starts no earlier than a time that follows from its event's arrival. */
        NOT_BEFORE
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    ActionConfig toggle(Trait trait) {
        return new ActionConfig(name, executor, Config.toggle(traits, trait));
    }

    @Override
    public String toString() {
        return name + " to " + executor + Config.words(traits);
    }
}
