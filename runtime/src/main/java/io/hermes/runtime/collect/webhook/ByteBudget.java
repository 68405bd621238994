package io.hermes.runtime.collect.webhook;

import io.hermes.rules.webhook.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The memory that requests in progress may hold. A collector may hold only as much as stays free, so one flooded
 * collector gets about half, two get a third each, and there is always some left for the others.
 */
final class ByteBudget {
    private final long total;
    private final Map<String, Share> byNamespace = new HashMap<>();
    private long used;

    ByteBudget(long total) {
        this.total = total;
    }

    /** The collectors of an attached namespace have one share between them, so that having more gains it nothing. */
    synchronized Share shareOf(String namespace) {
        return namespace.isEmpty() ? new Share() : byNamespace.computeIfAbsent(namespace, first -> new Share());
    }

    synchronized long used() {
        return used;
    }

    /** Waits until no request is in progress, or the time is up. */
    synchronized void awaitIdle(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while (used > 0 && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    /** What one collector holds. */
    final class Share {
        private long held;

        /** What one request holds. Its own bytes do not count against its share, so that a lone large one passes. */
        final class Lease {
            private long mine;

            /** Refuses early what would not fit now, and takes nothing: a mere promise of bytes must cost nothing. */
            void expect(long bytes) throws Refusal {
                synchronized (ByteBudget.this) {
                    if (mine + bytes > total) {
                        throw new Refusal(
                                Refusal.Reason.BODY_TOO_LARGE,
                                "This body needs " + (mine + bytes) + " bytes of memory, and Hermes has " + total
                                        + " for requests. Send it in parts, or give Hermes more memory.");
                    }
                    if (held - mine + bytes > total - used) {
                        throw new Refusal(
                                Refusal.Reason.OVERLOADED,
                                "This collector has too many bytes in progress. Send the request again shortly.");
                    }
                }
            }

            void take(long bytes) throws Refusal {
                synchronized (ByteBudget.this) {
                    expect(bytes);
                    add(bytes);
                }
            }

            void release() {
                synchronized (ByteBudget.this) {
                    add(-mine);
                    if (used == 0) {
                        ByteBudget.this.notifyAll();
                    }
                }
            }

            private void add(long bytes) {
                mine += bytes;
                held += bytes;
                used += bytes;
            }
        }
    }
}
