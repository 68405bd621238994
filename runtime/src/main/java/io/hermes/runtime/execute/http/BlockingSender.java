package io.hermes.runtime.execute.http;

import io.hermes.crds.Tls;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.NetworkFailures;
import io.hermes.runtime.execute.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends requests for a client library that waits for each answer. */
public final class BlockingSender {
    /** A request that got no answer. Its reason is one that an http executor would give. */
    public static final class UnansweredException extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final String reason;

        UnansweredException(Outcome outcome) {
            super(outcome.message());
            reason = outcome.reason();
        }

        public String reason() {
            return reason;
        }
    }

    private final HttpSender sender;

    /** Answers are cut off after {@code maxBody} bytes. */
    public BlockingSender(HttpConnections connections, @Nullable Tls tls, Secrets secrets, int maxBody) {
        sender = new HttpSender(connections, tls, secrets, false, maxBody);
    }

    /** An interruption aborts the request. */
    public HttpAnswer send(HttpRequest request) throws InterruptedException {
        var answer = new CompletableFuture<HttpAnswer>();
        var outcome = new CompletableFuture<Outcome>();
        sender.send(
                request,
                answered -> {
                    answer.complete(answered);
                    return Outcome.succeeded();
                },
                outcome);
        try {
            Outcome ended = outcome.get(request.timeout().toMillis(), TimeUnit.MILLISECONDS);
            if (!answer.isDone()) {
                throw new UnansweredException(ended);
            }
            return answer.join();
        } catch (ExecutionException | TimeoutException e) {
            throw new UnansweredException(NetworkFailures.outcome(request.authority(), e));
        } finally {
            outcome.cancel(true);
        }
    }
}
