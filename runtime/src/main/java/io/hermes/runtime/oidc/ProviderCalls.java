package io.hermes.runtime.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Maps;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.hermes.rules.event.Body;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.execute.http.HttpRequest;
import io.hermes.runtime.execute.http.HttpSender;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Sends the library's requests as an executor's are sent: through the proxy, and trusting the CA bundle. */
final class ProviderCalls implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final HttpConnections connections = new HttpConnections();
    private final HttpSender sender = new HttpSender(connections, null, Secrets.NONE);

    /** Gives the answer, also one that refuses, unless the provider is away or too busy to judge. */
    HTTPResponse send(HTTPRequest request) {
        HttpAnswer answer = exchange(request);
        if (answer.status() >= 500 || answer.status() == 429) {
            throw unexpected(request, answer.status());
        }
        var response = new HTTPResponse(answer.status());
        response.setHeader("Content-Type", Body.JSON);
        response.setBody(new String(answer.body(), UTF_8));
        return response;
    }

    private HttpAnswer exchange(HTTPRequest request) {
        var answer = new CompletableFuture<HttpAnswer>();
        var outcome = new CompletableFuture<Outcome>().orTimeout(PATIENCE.toMillis(), MILLISECONDS);
        sender.send(
                translated(request),
                given -> {
                    answer.complete(given);
                    return Outcome.succeeded();
                },
                outcome);
        String why;
        try {
            why = outcome.join().message();
        } catch (CompletionException | CancellationException e) {
            why = "nothing came within " + PATIENCE.toSeconds() + " seconds";
        }
        if (!answer.isDone()) {
            throw OidcException.away("the OIDC provider does not answer at " + request.getURL() + ": " + why);
        }
        return answer.join();
    }

    private static HttpRequest translated(HTTPRequest request) {
        String body = request.getBody();
        return new HttpRequest(
                request.getMethod().name(),
                request.getURI(),
                List.of(
                        Map.of("Accept", Body.JSON),
                        Maps.transformValues(request.getHeaderMap(), values -> String.join(", ", values))),
                body == null ? null : Body.of(body.getBytes(UTF_8), request.getHeaderValue("Content-Type")),
                PATIENCE);
    }

    static OidcException unexpected(HTTPRequest request, int status) {
        return OidcException.away("the OIDC provider answered HTTP " + status + " at " + request.getURL());
    }

    @Override
    public void close() {
        connections.close();
    }
}
