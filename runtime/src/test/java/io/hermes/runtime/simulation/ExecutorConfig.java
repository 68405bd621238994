package io.hermes.runtime.simulation;

import java.util.Set;

/** An executor, as a scenario describes it. All have the same short waits. */
record ExecutorConfig(String name, Set<Trait> traits) {
    static final int CONCURRENCY = 4;
    static final int BATCH_SIZE = 4;
    static final int MAX_RETRIES = 3;
    static final long MAX_AGE_MILLIS = 20_000;
    static final long RATE_PERIOD_MILLIS = 2_000;

    enum Trait {
        QUEUE,
        BATCHED,
        /** To one call in each period. */
        RATE_LIMITED,
        SUSPENDED,
        /** Its messages have their events' keys. */
        BROKER
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean batches() {
        return has(Trait.BATCHED) && !has(Trait.QUEUE);
    }

    @Override
    public String toString() {
        return "executor " + name + Config.words(traits);
    }
}
