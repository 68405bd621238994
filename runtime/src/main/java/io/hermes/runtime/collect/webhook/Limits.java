package io.hermes.runtime.collect.webhook;

import java.time.Duration;

/**
 * What senders may take of the hooks port.
 *
 * @param budget the bytes of all requests in progress: as read, inflated and parsed
 * @param patience the time for a request's headers, and for its body before the least rate applies
 */
record Limits(long budget, int connections, Duration patience) {
    static final int HEADER_BYTES = 32 * 1024;
    static final int LEAST_BYTES_PER_SECOND = 64 * 1024;
    // When all connections are in use, one that has been idle for this long makes room.
    static final Duration IDLE_WHEN_FULL = Duration.ofSeconds(75);

    /** The rest of the heap is for writing to the store, and for deliveries. */
    static Limits standard() {
        return new Limits(Runtime.getRuntime().maxMemory() / 4, 4096, Duration.ofSeconds(10));
    }
}
