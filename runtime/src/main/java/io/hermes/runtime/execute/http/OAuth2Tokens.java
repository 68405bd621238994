package io.hermes.runtime.execute.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.EvictingQueue;
import com.google.common.primitives.Longs;
import io.hermes.crds.executor.HttpAuth;
import io.hermes.rules.event.Body;
import io.hermes.runtime.execute.NetworkFailures;
import io.hermes.runtime.execute.Outcome;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tokens from the client credentials grant. However many calls need one, one request fetches it. */
public final class OAuth2Tokens {
    private static final long UNSTATED_LIFE_SECONDS = 300;
    private static final long LONGEST_LIFE_SECONDS = 86_400;

    // Calls that are under way may still carry earlier ones.
    private static final int TOKENS_REMEMBERED = 8;

    /** A token, or why there is none. Either is used until {@code renewAt}. */
    public record Grant(String token, @Nullable Outcome failure, Instant renewAt) {}

    private final HttpSender sender;
    private final Clock clock;
    private final URI url;
    private final Map<String, String> headers;
    private final Body form;
    private final Queue<String> issued = EvictingQueue.create(TOKENS_REMEMBERED);
    private @Nullable CompletableFuture<Grant> current;

    public OAuth2Tokens(HttpAuth.OAuth2 spec, String secret, HttpSender sender, Clock clock) {
        this.sender = sender;
        this.clock = clock;
        this.url = URI.create(spec.tokenUrl());
        Map<String, String> fields = new LinkedHashMap<>(Map.of("grant_type", "client_credentials"));
        if (!spec.scopes().isEmpty()) {
            fields.put("scope", String.join(" ", spec.scopes()));
        }
        fields.putAll(spec.params());
        if (spec.credentialsIn() == HttpAuth.OAuth2.Place.Body) {
            fields.putAll(Map.of("client_id", spec.clientId(), "client_secret", secret));
            this.headers = Map.of("Accept", Body.JSON);
        } else {
            this.headers = Map.of(
                    "Accept", Body.JSON, "Authorization", SecretHeaders.basic(encode(spec.clientId()), encode(secret)));
        }
        String encoded = fields.entrySet().stream()
                .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
                .collect(Collectors.joining("&"));
        this.form = Body.of(encoded.getBytes(UTF_8), "application/x-www-form-urlencoded");
    }

    public synchronized CompletableFuture<Grant> get(Duration timeout) {
        if (current == null
                || (current.isDone() && !clock.instant().isBefore(current.join().renewAt()))) {
            current = fetch(timeout);
        }
        return current;
    }

    /** Drops a token that the target has refused, unless it is already replaced. */
    public synchronized void forget(Grant refused) {
        if (current != null && refused.equals(current.getNow(null))) {
            current = null;
        }
    }

    /** The latest tokens, and the login that fetches them. */
    public synchronized List<String> credentials() {
        return Stream.concat(SecretHeaders.login(headers).stream(), issued.stream())
                .toList();
    }

    private synchronized void remember(String token) {
        issued.add(token);
    }

    private CompletableFuture<Grant> fetch(Duration timeout) {
        var fetched = new CompletableFuture<Outcome>();
        sender.send(
                new HttpRequest("POST", url, List.of(headers), form, timeout),
                answer -> answer.isSuccess() ? Outcome.succeeded(answer.body()) : answer.retry(clock.instant()),
                fetched);
        return fetched.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> NetworkFailures.outcome(url.getRawAuthority(), late))
                .thenApply(this::grant);
    }

    private Grant grant(Outcome fetched) {
        if (fetched.kind() != Outcome.Kind.SUCCEEDED) {
            return none(fetched.message(), fetched.retryAfter());
        }
        if (Body.of(fetched.output(), Body.JSON).payload() instanceof Map<?, ?> fields
                && fields.get("access_token") instanceof String token
                && SecretHeaders.isValue(token)) {
            Long stated = Longs.tryParse(String.valueOf(fields.get("expires_in")));
            long life =
                    stated == null ? UNSTATED_LIFE_SECONDS : Longs.constrainToRange(stated, 0, LONGEST_LIFE_SECONDS);
            remember(token);
            // Renewed early, so that none expires on its way to the target.
            return new Grant(token, null, clock.instant().plusSeconds(life - Math.min(60, life / 2)));
        }
        return none("the answer is not JSON with an access_token", Duration.ZERO);
    }

    // No event is at fault, so this opens the circuit and spares their retries.
    private Grant none(String cause, Duration wait) {
        Outcome failure =
                Outcome.unreachable("TokenUnavailable", "no OAuth2 token from " + url.getRawAuthority() + ": " + cause);
        return new Grant("", failure.after(wait), clock.instant().plusSeconds(1));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
