package io.hermes.bench;

import java.util.List;

/** The work of one run. scenarios.yaml explains each field. */
public record Job(
        Work work,
        String gateway,
        int warmUp,
        int seconds,
        List<Integer> rates,
        int window,
        int connections,
        int concurrency,
        int payloadBytes,
        boolean github,
        int targetMillis,
        int databaseMillis,
        int backlog,
        boolean openTransaction,
        boolean sqlite,
        int processes,
        int routes,
        int fanOut,
        int chain,
        String before,
        int keys,
        int stored,
        int hanging,
        int agents,
        int batchSize,
        String listener) {

    /** Which {@link Trial} does it. */
    public enum Work {
        WEBHOOKS,
        SDK,
        MATCH,
        START
    }

    /** The key of the webhooks' signatures. */
    public static final String SECRET = "benchmark-secret";

    /** How many calls to the target one event makes. */
    public int actions() {
        return fanOut * chain;
    }
}
