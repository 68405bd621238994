package io.hermes.runtime.deliver;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.RateLimit;
import io.hermes.runtime.store.Rate;
import io.hermes.runtime.store.RateLimits;
import io.hermes.runtime.store.sql.StoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes an executor's calls from the limit that all pods share, and returns those that were not made. It is for one thread. */
final class RatePermits {
    private static final Logger LOG = LoggerFactory.getLogger(RatePermits.class);
    private static final long AFTER_FAILURE_MILLIS = 1_000;

    private final String executor;
    private final @Nullable Rate rate;
    private final RateLimits store;
    private Rate.Grant last = new Rate.Grant(0, 0);
    private long allowedAt;
    private boolean exhausted;

    RatePermits(String executor, @Nullable RateLimit limit, RateLimits store) {
        this.executor = executor;
        this.rate = limit == null ? null : Rate.of(limit.limit(), Durations.parse(limit.per()));
        this.store = store;
    }

    /** How many of these calls may start now. */
    int take(int wanted, long now) {
        if (rate == null) {
            return wanted;
        }
        int granted = 0;
        if (now >= allowedAt) {
            try {
                last = store.take(executor, rate, wanted);
                granted = last.calls();
                // Waiting for half a burst saves asking for each call.
                long micros = last.nextAt() + (granted < wanted ? (rate.burst() - 1) / 2 * rate.spacing() : 0);
                allowedAt = (micros + 999) / 1000;
            } catch (StoreException e) {
                LOG.debug("no calls for {} until the database is back: {}", executor, e.getMessage());
                allowedAt = now + AFTER_FAILURE_MILLIS;
            }
        }
        exhausted = granted < wanted;
        return granted;
    }

    /** Returns what the last {@link #take} gave and no call used. */
    void giveBack(int unused) {
        if (rate != null && unused > 0) {
            try {
                store.giveBack(executor, rate, last, unused);
                allowedAt = 0;
            } catch (StoreException e) {
                LOG.debug("{} calls of {} go unused: {}", unused, executor, e.getMessage());
            }
        }
    }

    /** Whether the last {@link #take} got less than it wanted. */
    boolean isExhausted() {
        return exhausted;
    }

    long allowedAt() {
        return allowedAt;
    }

    int callsInASecond() {
        return rate == null ? Integer.MAX_VALUE : rate.callsInASecond();
    }
}
