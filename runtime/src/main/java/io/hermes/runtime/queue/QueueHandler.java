package io.hermes.runtime.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.runtime.deliver.PullQueues;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.Methods;
import io.undertow.util.SameThreadExecutor;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Admits consumers' requests to {@code /queues/<name>}, which pulls, and to its {@code ack}, {@code nack} and {@code extend}. */
public final class QueueHandler implements HttpHandler {
    // A name may be NAMESPACE/NAME. Admission sees to it that its last part is then no verb.
    private static final Pattern PATH = Pattern.compile("/([^/]+(?:/[^/]+)??)(?:/(ack|nack|extend))?/?");
    private static final String USAGE = "Use /queues/<name> to pull, and its /ack, /nack and /extend.";
    private static final String SCHEME = "bearer ";

    private final PullQueues queues;
    private final Supplier<Secrets> secrets;

    public QueueHandler(PullQueues queues, Supplier<Secrets> secrets) {
        this.queues = queues;
        this.secrets = secrets;
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) {
        try {
            Matcher path = PATH.matcher(exchange.getRelativePath());
            if (!path.matches()) {
                throw new Refusal(Reason.UNKNOWN_PATH, USAGE);
            }
            String name = path.group(1);
            QueueExecutor spec = queues.spec(name)
                    .orElseThrow(() -> new Refusal(
                            Reason.UNKNOWN_PATH,
                            "No HermesExecutor of the kind queue is called " + name + ". " + USAGE));
            authenticate(exchange, name, spec);
            if (!exchange.getRequestMethod().equals(Methods.POST)
                    && !exchange.getRequestMethod().equals(Methods.PUT)) {
                throw new Refusal(Reason.WRONG_METHOD, "A queue takes POST, because even a pull changes it.");
            }
            if (!exchange.getQueryString().isEmpty()) {
                throw new Refusal(Reason.BAD_REQUEST, "A queue takes its parameters as a JSON body, not in the URL.");
            }
            String verb = path.group(2) == null ? "pull" : path.group(2);
            exchange.dispatch(
                    SameThreadExecutor.INSTANCE,
                    new QueueExchange(exchange, queues, name, verb, Durations.parse(spec.ackTimeout())));
        } catch (Refusal refusal) {
            QueueExchange.refusal(refusal).send(exchange);
        }
    }

    private void authenticate(HttpServerExchange exchange, String name, QueueExecutor spec) throws Refusal {
        Secrets current = secrets.get().of(name);
        List<String> tokens = spec.tokenSecretRefs().stream()
                .filter(ref -> current.find(ref).isPresent())
                .map(current::text)
                .filter(token -> !token.isEmpty())
                .toList();
        if (tokens.isEmpty()) {
            throw new Refusal(
                    Reason.SECRET_UNAVAILABLE, "The tokenSecretRefs of the queue " + name + " are missing or empty.");
        }
        String header = exchange.getRequestHeaders().getFirst(Headers.AUTHORIZATION);
        if (header == null || !header.toLowerCase(Locale.ROOT).startsWith(SCHEME)) {
            throw new Refusal(Reason.MISSING_CREDENTIALS, "Send the header Authorization: Bearer <token>.");
        }
        byte[] given = header.substring(SCHEME.length()).strip().getBytes(UTF_8);
        if (tokens.stream().noneMatch(token -> MessageDigest.isEqual(given, token.getBytes(UTF_8)))) {
            throw new Refusal(Reason.WRONG_CREDENTIALS, "The token is not one of those of the queue " + name + ".");
        }
    }
}
