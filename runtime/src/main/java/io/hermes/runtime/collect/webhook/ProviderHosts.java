package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.execute.http.HttpRequest;
import io.hermes.runtime.execute.http.HttpSender;
import io.hermes.runtime.net.HostGuard;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches from providers as executors call targets: through the proxy and the address guards, following no redirect. */
final class ProviderHosts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ProviderHosts.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int LARGEST_ANSWER = 64 * 1024;

    private final Executor workers;
    private @Nullable HttpConnections connections;

    ProviderHosts(Executor workers) {
        this.workers = workers;
    }

    /** Most runtimes fetch nothing, so the client starts with the first fetch, and on a worker. */
    KeyCache.Fetcher fetcher(String collector, HostGuard guard) {
        Supplier<KeyCache.Fetcher> started = Suppliers.memoize(() -> start(collector, guard));
        return (url, namedByRequest) ->
                CompletableFuture.supplyAsync(started, workers).thenCompose(ready -> ready.get(url, namedByRequest));
    }

    private KeyCache.Fetcher start(String collector, HostGuard guard) {
        var sender = new HttpSender(connections().guardedBy(guard), null, Secrets.NONE);
        return (url, namedByRequest) -> get(sender, collector, url, namedByRequest);
    }

    private CompletableFuture<String> get(HttpSender sender, String collector, URI url, boolean namedByRequest) {
        var answer = new CompletableFuture<HttpAnswer>();
        var outcome = new CompletableFuture<Outcome>().orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        sender.send(
                new HttpRequest("GET", url, List.of(), null, PATIENCE),
                given -> {
                    answer.complete(given);
                    return Outcome.succeeded();
                },
                outcome);
        return outcome.handle((ended, late) ->
                        late == null ? ended.message() : "nothing came within " + PATIENCE.toSeconds() + " seconds")
                .thenComposeAsync(
                        why -> answer.isDone()
                                ? read(answer.join(), collector, url, namedByRequest)
                                : away(collector, url, why),
                        workers);
    }

    private static CompletableFuture<String> read(
            HttpAnswer answer, String collector, URI url, boolean namedByRequest) {
        if (namedByRequest && answer.status() == 404) {
            return CompletableFuture.failedFuture(new Refusal(
                    Reason.WRONG_CREDENTIALS, url.getHost() + " has no key at the URL that the request names."));
        }
        if (answer.body().length > LARGEST_ANSWER) {
            return away(collector, url, "its answer has more than " + LARGEST_ANSWER + " bytes");
        }
        return answer.isSuccess()
                ? CompletableFuture.completedFuture(new String(answer.body(), UTF_8))
                : away(collector, url, "it answered " + answer.status());
    }

    // The cause may name inner addresses, so a stranger does not get it. The rest of the URL may hold a token.
    private static CompletableFuture<String> away(String collector, URI url, String why) {
        LOG.warn("The collector {} cannot fetch from {}: {}", collector, url.getHost(), why);
        return CompletableFuture.failedFuture(new Refusal(
                Reason.KEY_HOST_UNAVAILABLE,
                "Hermes cannot fetch from " + url.getHost() + " now. Send the event again."));
    }

    private synchronized HttpConnections connections() {
        if (connections == null) {
            connections = new HttpConnections();
        }
        return connections;
    }

    @Override
    public synchronized void close() {
        if (connections != null) {
            connections.close();
        }
    }
}
