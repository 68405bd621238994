package io.hermes.rules.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.Respond;
import io.hermes.crds.collector.TimerCollector;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.PastSteps;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Form;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.match.Reading;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.webhook.HookPath;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Reply;
import io.hermes.rules.webhook.ReplyTemplate;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A request or message made up for {@code explain} or {@code test}. It is decoded as the runtime would, but needs no
 * signature.
 *
 * @param collector its name, which may be left out if there is only one
 * @param query percent-encoded
 * @param type stands in for the type that a provider, a broker or an emit action would give
 * @param method that of a webhook's request, if not the usual one
 * @param path the same for its path
 */
public record Sample(
        @Nullable String collector,
        Map<String, String> headers,
        String query,
        byte[] body,
        @Nullable String type,
        @Nullable String method,
        @Nullable String path) {

    public Sample(
            @Nullable String collector, Map<String, String> headers, String query, byte[] body, @Nullable String type) {
        this(collector, headers, query, body, type, null, null);
    }

    /**
     * Gives the events that the sample becomes.
     *
     * @throws IllegalArgumentException if there is no such collector, or it would turn the request away
     */
    public List<Reading> read(Rules rules, Instant now) {
        String name = collectorIn(rules);
        List<Reading> readings = new ArrayList<>();
        for (Message message :
                decode(name, rules.collector(name).orElse(null), now).messages()) {
            readings.addAll(rules.reader(name).read(type == null ? message : message.withType(type), now));
        }
        return readings;
    }

    /**
     * What its sender is told by a handshake, {@code respond} or its provider's answer. It gives nothing where that is a receipt.
     *
     * @param outputs what the actions give, by name
     * @throws IllegalArgumentException as {@link #read} does
     */
    public Optional<Reply> answer(Rules rules, Instant now, Map<String, @Nullable Object> outputs) {
        String name = collectorIn(rules);
        CollectorSpec spec = rules.collector(name).orElse(null);
        Decoded decoded = decode(name, spec, now);
        Respond respond =
                spec == null || spec.webhook() == null ? null : spec.webhook().respond();
        List<Reading> readings = read(rules, now);
        if (decoded.handshake().isPresent() || readings.stream().anyMatch(reading -> reading.problem() != null)) {
            return decoded.handshake();
        }
        if (respond == null) {
            return decoded.acknowledgement();
        }
        Map<String, Object> steps = new HashMap<>();
        outputs.forEach((action, output) -> {
            SupposedAnswer supposed = SupposedAnswer.orOutput(output);
            steps.put(action, PastSteps.succeeded(supposed.body(), supposed.response()));
        });
        try {
            return Optional.of(ReplyTemplate.compile(respond)
                    .render(
                            readings.isEmpty()
                                    ? Scope.of(decoded.whole(), name, now).with("events", List.of())
                                    : Scope.ofBatch(Lists.transform(
                                            readings,
                                            reading -> Scope.of(reading.event()).with("steps", steps)))));
        } catch (TemplateException e) {
            return Optional.of(new Reply(Map.of(), "a receipt, because respond fails at " + e.expression()));
        }
    }

    /** States JSON as the content type, unless a header states another. */
    public Sample orJson() {
        Map<String, String> typed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        typed.putAll(headers);
        typed.putIfAbsent("content-type", Body.JSON);
        return new Sample(collector, typed, query, body, type, method, path);
    }

    private String collectorIn(Rules rules) {
        Set<String> known = new TreeSet<>(rules.collectors().keySet());
        if (collector == null) {
            if (known.size() > 1) {
                throw new IllegalArgumentException("name the collector: one of " + String.join(", ", known));
            }
            return known.stream().findFirst().orElse("sample");
        }
        Resources resources = rules.resources();
        ResourceName name = resources.namespaces().resolve(resources.usualNamespace(), collector);
        String stored = name.toString();
        // Emitted events and Hermes's own alerts come from no declared collector, and a team's folder lacks shared
        // ones.
        boolean undeclared = Rules.isAlerts(stored)
                || rules.executor(stored).map(ExecutorSpec::emit).isPresent()
                || rules.router().routes().stream()
                        .anyMatch(route -> !route.namespace().equals(name.namespace())
                                && route.collectors().contains(stored));
        if (!known.isEmpty() && !known.contains(stored) && !undeclared) {
            throw new IllegalArgumentException(
                    "there is no collector \"" + collector + "\"; " + Spelling.suggest(stored, known));
        }
        return stored;
    }

    private record Decoded(
            Message whole, List<Message> messages, Optional<Reply> handshake, Optional<Reply> acknowledgement) {
        Decoded(Message whole, List<Message> messages, Optional<Reply> handshake) {
            this(whole, messages, handshake, Optional.empty());
        }
    }

    private Decoded decode(String name, @Nullable CollectorSpec spec, Instant now) {
        WebhookRequest request = new WebhookRequest(
                "POST",
                "/",
                query,
                WebhookRequest.of("POST", "/", headers, body).headers(),
                body);
        if (spec == null || spec.webhook() == null) {
            TimerCollector timer = spec == null ? null : spec.timer();
            Body sent = timer != null && body.length == 0
                    ? Body.json(Objects.requireNonNullElse(timer.payload(), Map.of()))
                    : Body.of(body, request.header("content-type"));
            Map<String, String> parameters =
                    Maps.transformValues(Form.fields(query, UTF_8), values -> String.join(",", values));
            Message message = Message.of(sent)
                    .withHeaders(request.headers())
                    .withQuery(parameters)
                    .withType(type);
            return new Decoded(
                    message,
                    spec == null ? List.of(message) : messages(Kinds.COLLECTORS.of(spec), spec, message),
                    Optional.empty());
        }
        Webhook webhook = new Webhook(spec, Secrets.NONE);
        if (body.length > webhook.maxBodySize()) {
            throw new IllegalArgumentException("the collector would answer 413: the body is larger than "
                    + spec.webhook().maxBodySize());
        }
        try {
            var sent = new WebhookRequest(
                    webhook.methodOr(method),
                    HookPath.of(name, spec.webhook()).orAsked(path),
                    query,
                    request.headers(),
                    body);
            Message whole = webhook.whole(sent, bytes -> {});
            Optional<Reply> own = webhook.ownHandshake(sent, whole, name, now);
            if (own.isEmpty() && !webhook.methods().contains(sent.method())) {
                own = webhook.handshake(sent, List.of(whole), now);
            }
            if (own.isPresent()) {
                return new Decoded(whole, List.of(), own);
            }
            webhook.checkMethod(sent);
            List<Message> messages = webhook.messages(sent, whole, bytes -> {});
            Optional<Reply> handshake = webhook.handshake(sent, messages, now);
            return handshake.isPresent()
                    ? new Decoded(whole, List.of(), handshake)
                    : new Decoded(whole, messages, handshake, webhook.acknowledgement(sent, messages, now));
        } catch (Refusal e) {
            throw new IllegalArgumentException(
                    "the collector would answer " + e.reason().status() + ": " + e.getMessage(), e);
        }
    }

    private static <S> List<Message> messages(CollectorKind<S> kind, CollectorSpec spec, Message sample) {
        return kind.messages(Kinds.COLLECTORS.settings(kind, spec), sample);
    }
}
