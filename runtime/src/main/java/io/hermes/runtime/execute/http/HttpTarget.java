package io.hermes.runtime.execute.http;

import io.hermes.crds.executor.HttpAuth;
import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.event.Body;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.AnswerJudge;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.webhook.StandardWebhooks;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The http executor. */
public final class HttpTarget implements Executor {
    private final HttpExecutor spec;
    private final boolean batches;
    private final Clock clock;
    private final HttpTemplate template;
    private final Map<String, String> secretHeaders;
    private final List<String> login;
    private final HttpSender sender;
    private final AnswerJudge judge;
    private final @Nullable StandardWebhooks signing;
    private final @Nullable OAuth2Tokens tokens;

    public HttpTarget(HttpExecutor spec, boolean batches, Secrets secrets, HttpConnections connections, Clock clock) {
        this.spec = spec;
        this.batches = batches;
        this.clock = clock;
        String url = spec.urlSecretRef() != null ? secrets.text(spec.urlSecretRef()) : spec.url();
        this.template = HttpTemplate.compile(Objects.requireNonNull(url), spec.headers());
        this.secretHeaders = SecretHeaders.of(spec, secrets);
        this.login = SecretHeaders.login(secretHeaders);
        this.sender = new HttpSender(connections, spec.tls(), secrets, spec.succeededWhen() != null);
        this.judge = new AnswerJudge(spec);
        this.signing = spec.signing() == null ? null : signing(spec.signing(), secrets);
        HttpAuth.OAuth2 oauth2 = spec.auth() == null ? null : spec.auth().oauth2();
        this.tokens =
                oauth2 == null ? null : new OAuth2Tokens(oauth2, secrets.text(oauth2.clientSecretRef()), sender, clock);
    }

    private static StandardWebhooks signing(HttpExecutor.Signing spec, Secrets secrets) {
        try {
            return new StandardWebhooks(
                    spec.secretRefs().stream().map(secrets::text).toList());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("a signing key among " + spec.secretRefs() + " " + e.getMessage(), e);
        }
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        if (batches) {
            return Destinations.run(
                    calls,
                    this::address,
                    (address, group) -> send(
                            address,
                            Content.ofBatch(group, spec.cloudEvents()),
                            Call.longestTimeout(group),
                            group.get(0).answerRoom()));
        }
        return Executor.each(
                calls,
                call -> send(address(call), Content.of(call, spec.cloudEvents()), call.timeout(), call.answerRoom()));
    }

    @Override
    public List<String> credentials() {
        return tokens == null ? login : tokens.credentials();
    }

    private HttpTemplate.Request address(Call call) {
        return template.render(call.scope(), call.params());
    }

    private CompletableFuture<Outcome> send(
            HttpTemplate.Request address, Content content, Duration timeout, AnswerRoom room) {
        var outcome = new CompletableFuture<Outcome>();
        OAuth2Tokens oauth2 = tokens;
        if (oauth2 == null) {
            sender.send(request(address, content, Map.of(), timeout), room, this::judge, outcome);
            return outcome;
        }
        var unused = oauth2.get(timeout).thenAccept(grant -> {
            if (grant.failure() != null) {
                outcome.complete(grant.failure());
                return;
            }
            sender.send(
                    request(address, content, Map.of("Authorization", "Bearer " + grant.token()), timeout),
                    room,
                    answer -> {
                        if (answer.status() == 401) {
                            oauth2.forget(grant);
                        }
                        return judge(answer);
                    },
                    outcome);
        });
        return outcome;
    }

    private HttpRequest request(
            HttpTemplate.Request address, Content content, Map<String, String> token, Duration timeout) {
        Body body = spec.method() == HttpExecutor.Method.GET ? null : content.body();
        Map<String, String> signature = signing == null
                ? Map.of()
                : signing.headers(content.idempotencyKey(), clock.instant(), body == null ? new byte[0] : body.bytes());
        return new HttpRequest(
                spec.method().name(),
                address.url(),
                List.of(content.headers(), address.headers(), secretHeaders, token, signature),
                body,
                timeout);
    }

    private Outcome judge(HttpAnswer answer) {
        return answer.judgedBy(judge, clock);
    }
}
