package io.hermes.runtime.oidc;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps what a provider publishes. One fetch runs at a time, at most once a second, and only a few requests may wait
 * for it. So neither a provider that hangs nor a flood of forged tokens takes the admin port's threads.
 */
final class Discovery {
    private static final Duration FRESH_FOR = Duration.ofMinutes(5);
    private static final int WAITING_REQUESTS = 4;
    private static final int PATIENCE_SECONDS = 10;
    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);
    private static final ThreadFactory THREADS = new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("hermes-oidc")
            .build();

    private record Kept(Published published, Instant until) {}

    private final String issuer;
    private final ProviderCalls calls;
    private final Clock clock;
    private final RateLimiter fetches = RateLimiter.create(1);
    private final Semaphore waiting = new Semaphore(WAITING_REQUESTS);
    private @Nullable CompletableFuture<Published> fetching;
    private volatile @Nullable Kept kept;
    private volatile @Nullable String failure;

    Discovery(String issuer, ProviderCalls calls, Clock clock) {
        this.calls = calls;
        this.issuer = issuer;
        this.clock = clock;
    }

    String issuer() {
        return issuer;
    }

    /** What was fetched lately or, while the provider is away, last. */
    Published known() {
        Kept last = kept;
        if (last == null) {
            return fresh();
        } else if (clock.instant().isBefore(last.until())) {
            return last.published();
        } else if (failure != null) {
            var unused = fetch();
            return last.published();
        }
        try {
            return fresh();
        } catch (OidcException away) {
            return last.published();
        }
    }

    /** What the provider publishes now. */
    Published fresh() {
        CompletableFuture<Published> fetch = fetch();
        if (!waiting.tryAcquire()) {
            throw notYet();
        }
        try {
            return fetch.get(PATIENCE_SECONDS, SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw notYet();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw notYet();
        } finally {
            waiting.release();
        }
    }

    private OidcException notYet() {
        String why = failure;
        return OidcException.away(
                why != null ? why : "the OIDC provider " + issuer + " has not sent its keys yet; try again");
    }

    private synchronized CompletableFuture<Published> fetch() {
        if (fetching == null || fetching.isDone()) {
            fetching = CompletableFuture.supplyAsync(
                    this::fetchAndKeep, task -> THREADS.newThread(task).start());
        }
        return fetching;
    }

    private Published fetchAndKeep() {
        fetches.acquire();
        try {
            Published published = Published.fetch(issuer, calls);
            kept = new Kept(published, clock.instant().plus(FRESH_FOR));
            if (failure != null) {
                LOG.info("The OIDC provider {} answers again", issuer);
            }
            failure = null;
            return published;
        } catch (RuntimeException e) {
            String why =
                    e instanceof OidcException ? e.getMessage() : "cannot use the OIDC provider " + issuer + ": " + e;
            if (failure == null) {
                LOG.warn("Nobody can sign in through OIDC: {}", why);
            }
            failure = why;
            throw e;
        }
    }
}
