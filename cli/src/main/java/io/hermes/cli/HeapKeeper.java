package io.hermes.cli;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * Keeps the heap near what is in use. Java 25 lets the old generation grow to the heap's limit before it clears it, so
 * each backlog would leave the process larger.
 */
final class HeapKeeper implements Runnable {
    private static final long SLACK_BYTES = 24 << 20;

    // The nursery is the one pool of the heap that takes no threshold.
    private final List<MemoryPoolMXBean> oldGeneration = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();

    private long kept = used();

    @Override
    public void run() {
        if (used() > kept + kept / 2 + SLACK_BYTES) {
            System.gc();
            kept = used();
        }
    }

    private long used() {
        return oldGeneration.stream()
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
