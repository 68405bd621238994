package io.hermes.connectors.redis;

import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import java.time.Duration;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** A feed that fails once its server is no longer the primary, so that the next is opened on the new one. */
final class PrimaryFeed implements Feed {
    private static final Duration CONFIRM_EVERY = Duration.ofSeconds(1);

    private final Feed feed;
    private final Primary primary;
    private final HostAndPort address;
    private final Connection connection;
    private long confirmedAt = System.nanoTime() - CONFIRM_EVERY.toNanos();

    PrimaryFeed(Feed feed, Primary primary, HostAndPort address, Connection connection) {
        this.feed = feed;
        this.primary = primary;
        this.address = address;
        this.connection = connection;
    }

    @Override
    public Batch poll() throws Exception {
        if (System.nanoTime() - confirmedAt >= CONFIRM_EVERY.toNanos()) {
            primary.confirm(address, connection);
            confirmedAt = System.nanoTime();
        }
        return feed.poll();
    }

    @Override
    public void acknowledge() throws Exception {
        feed.acknowledge();
    }

    @Override
    public void close() {
        try (primary) {
            feed.close();
        }
    }
}
