package io.hermes.connectors.redis;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * What one sentinel says of a primary.
 *
 * @param epoch grows with each failover
 * @param replacing the server that this sentinel is failing over from, which only the one that leads a failover knows
 */
record SentinelView(
        HostAndPort primary, long epoch, @Nullable HostAndPort replacing) {
    /**
     * The newest word counts, because a sentinel that was cut off still names the former primary.
     *
     * @throws IOException if that server is being replaced, and what it takes now would be lost
     */
    static HostAndPort primary(List<SentinelView> views) throws IOException {
        SentinelView newest = Collections.max(views, Comparator.comparingLong(SentinelView::epoch));
        for (SentinelView view : views) {
            if (view.epoch == newest.epoch && view.primary.equals(view.replacing)) {
                throw new IOException("a failover from " + view.replacing + " is under way");
            }
        }
        return newest.primary;
    }
}
