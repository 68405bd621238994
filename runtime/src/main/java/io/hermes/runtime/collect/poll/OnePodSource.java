package io.hermes.runtime.collect.poll;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.store.SourceLeases;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a leased source on the pod that holds its lease, while the others stand by. The thread that polls also renews,
 * so a pod that is stuck gives way as one that died does.
 */
public final class OnePodSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(OnePodSource.class);
    private static final Duration RENEW_AFTER = SourceLeases.LASTS.dividedBy(5);
    private static final Duration ASK_EVERY = Duration.ofMillis(500);

    private final String collector;
    private final LeasedSource source;
    private final SourceLeases leases;
    private final Clock clock;
    private Optional<Trouble> lastFailure = Optional.empty();

    public OnePodSource(String collector, LeasedSource source, SourceLeases leases, Clock clock) {
        this.collector = collector;
        this.source = source;
        this.leases = leases;
        this.clock = clock;
    }

    @Override
    public Feed open() {
        return new Turns();
    }

    @Override
    public Trouble explain(Exception failure) {
        lastFailure = Optional.of(source.explain(failure));
        return lastFailure.get();
    }

    @Override
    public void shutDown() {
        source.shutDown();
    }

    private final class Turns implements Feed {
        private @Nullable SourceLease lease;
        private @Nullable Feed feed;
        private final long openedAt = clock.millis();
        private long renewedAt;
        private boolean announced;

        @Override
        public Batch poll() throws Exception {
            try {
                Feed held = hold();
                if (held == null) {
                    return Batch.nothingFor(ASK_EVERY);
                }
                Batch batch = held.poll();
                // Not before it works: a source that fails passes from pod to pod.
                if (!announced) {
                    LOG.atInfo().addKeyValue("collector", collector).log("This pod has taken the collector's lease.");
                    announced = true;
                }
                return batch;
            } catch (SourceLease.LostException e) {
                close();
                return Batch.nothingFor(ASK_EVERY);
            }
        }

        private @Nullable Feed hold() throws Exception {
            long now = clock.millis();
            if (lease == null) {
                lease = SourceLease.ask(() -> leases.take(collector))
                        .map(held -> new SourceLease(leases, held))
                        .orElse(null);
                renewedAt = now;
                feed = lease == null ? null : source.open(lease);
            } else if (Math.abs(now - renewedAt) >= RENEW_AFTER.toMillis()) {
                lease.renew();
                renewedAt = now;
            }
            return feed;
        }

        @Override
        public void acknowledge() throws Exception {
            if (feed != null) {
                feed.acknowledge();
            }
        }

        /** Pods whose attempts hang take turns, so another's holding the lease is no sign of health until it has kept it. */
        @Override
        public Optional<Trouble> check() throws Exception {
            if (feed != null || clock.millis() - openedAt >= SourceLeases.LASTS.toMillis()) {
                lastFailure = Optional.empty();
            }
            return feed == null ? lastFailure : feed.check();
        }

        @Override
        public void close() {
            try {
                if (feed != null) {
                    feed.close();
                }
            } finally {
                if (lease != null) {
                    lease.release();
                }
                feed = null;
                lease = null;
                announced = false;
            }
        }
    }
}
