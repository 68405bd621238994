package io.hermes.rules.engine;

/** Decides which deliveries share a call. */
public final class Batches {
    private Batches() {}

    /** Whether a delivery may join a call that holds {@code size} others. Those of a failed batch keep to themselves. */
    public static boolean mayJoin(Delivery first, int size, Delivery next, int maxSize) {
        return size < Math.min(maxSize, first.batchLimit()) && next.batchLimit() == first.batchLimit();
    }
}
