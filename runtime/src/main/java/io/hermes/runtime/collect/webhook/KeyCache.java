package io.hermes.runtime.collect.webhook;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hermes.rules.webhook.KeyRequest;
import io.hermes.rules.webhook.PublicKeys;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Refusal.Reason;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One collector's fetched keys. Anyone can make it fetch, so how much it fetches and keeps is bounded. */
final class KeyCache {
    static final Duration FRESH = Duration.ofHours(1);
    static final Duration USABLE = Duration.ofDays(1);
    static final Duration BETWEEN_FETCHES = Duration.ofSeconds(10);
    static final int MOST_AT_ONCE = 4;
    private static final int MOST_URLS = 64;

    /** Gives a URL's body, or fails with a {@link Refusal}. It does not block. */
    interface Fetcher {
        CompletableFuture<String> get(URI url, boolean namedByRequest);
    }

    private record Known(PublicKeys keys, Instant fetched) {}

    private record Attempt(CompletableFuture<PublicKeys> keys, Instant started) {}

    // Apart, so that URLs that give nothing cannot push good keys out.
    private final Cache<URI, Known> known =
            CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MOST_URLS).build();
    private final Map<URI, Attempt> attempts = new HashMap<>();
    private final Fetcher fetcher;
    private final Clock clock;

    KeyCache(Fetcher fetcher, Clock clock) {
        this.fetcher = fetcher;
        this.clock = clock;
    }

    /** Old keys serve while new ones are fetched, and for a day if their host is away. */
    CompletableFuture<PublicKeys> get(KeyRequest request) {
        Instant now = clock.instant();
        Known held = known.getIfPresent(request.url());
        if (held == null
                || now.isAfter(held.fetched().plus(USABLE))
                || !held.keys().mayHold(request.keyId())) {
            return fetch(request, now);
        }
        if (now.isAfter(held.fetched().plus(FRESH))) {
            var unused = fetch(request, now);
        }
        return CompletableFuture.completedFuture(held.keys());
    }

    private synchronized CompletableFuture<PublicKeys> fetch(KeyRequest request, Instant now) {
        attempts.values()
                .removeIf(old ->
                        old.keys().isDone() && !now.isBefore(old.started().plus(BETWEEN_FETCHES)));
        Attempt recent = attempts.get(request.url());
        if (recent != null) {
            return recent.keys();
        }
        long running = attempts.values().stream()
                .filter(attempt -> !attempt.keys().isDone())
                .count();
        if (running >= MOST_AT_ONCE || attempts.size() >= MOST_URLS) {
            return CompletableFuture.failedFuture(
                    new Refusal(Reason.KEY_HOST_UNAVAILABLE, "Too many keys are being fetched. Send the event again."));
        }
        CompletableFuture<PublicKeys> keys =
                fetcher.get(request.url(), request.namedByRequest()).thenCompose(text -> keep(request.url(), text));
        attempts.put(request.url(), new Attempt(keys, now));
        return keys;
    }

    private CompletableFuture<PublicKeys> keep(URI url, String text) {
        try {
            PublicKeys keys = PublicKeys.parse(text);
            known.put(url, new Known(keys, clock.instant()));
            return CompletableFuture.completedFuture(keys);
        } catch (IllegalArgumentException e) {
            return CompletableFuture.failedFuture(new Refusal(
                    Reason.KEY_HOST_UNAVAILABLE, "What " + url.getHost() + " gave " + e.getMessage() + "."));
        }
    }
}
