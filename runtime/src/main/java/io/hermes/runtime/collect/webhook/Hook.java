package io.hermes.runtime.collect.webhook;

import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Reply;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.Receipt;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One webhook collector: from a whole request to its answer. */
final class Hook {
    private final Map<SecretRef, Instant> lastMatched = new ConcurrentHashMap<>();
    private final String name;
    private final WebhookCollector spec;
    private final boolean splits;
    private final Webhook webhook;
    private final ByteBudget.Share share;
    private final Intake intake;
    private final Clock clock;

    Hook(String name, CollectorSpec collector, Secrets secrets, ByteBudget.Share share, Intake intake, Clock clock) {
        this.name = name;
        this.spec = Objects.requireNonNull(collector.webhook());
        this.splits = collector.split() != null;
        this.webhook = new Webhook(spec, secrets);
        this.share = share;
        this.intake = intake;
        this.clock = clock;
    }

    String name() {
        return name;
    }

    String path() {
        return Objects.requireNonNullElse(spec.path(), WebhookCollector.defaultPath(name));
    }

    int maxBodySize() {
        return webhook.maxBodySize();
    }

    ByteBudget.Share.Lease lease() {
        return share.new Lease();
    }

    /** Refuses a request before its body is read, so that a namespace that floods costs the others little. */
    void checkLimits() {
        Optional<LimitReachedException> reached = intake.limitReached(name);
        if (reached.isPresent()) {
            throw reached.get();
        }
    }

    /** Verifies, decodes and stores. It never blocks. */
    CompletableFuture<Answer> answer(WebhookRequest request, Webhook.Memory memory) throws Refusal {
        Optional<Reply> probe = webhook.probe(request);
        if (probe.isPresent()) {
            return CompletableFuture.completedFuture(Answer.of(probe.get()));
        }
        verify(request);
        List<Message> messages = webhook.decode(request, memory);
        Optional<Reply> handshake = webhook.handshake(messages);
        if (handshake.isPresent()) {
            return CompletableFuture.completedFuture(Answer.of(handshake.get()));
        }
        boolean asList = splits || webhook.isBatch(request);
        Optional<Reply> acknowledgement = webhook.acknowledgement(request);
        CompletableFuture<List<Receipt>> stored =
                messages.isEmpty() ? CompletableFuture.completedFuture(List.of()) : intake.accept(name, messages);
        return stored.thenApply(receipts -> {
            Answer answer = Answer.of(receipts, asList || receipts.size() != 1);
            return answer.status() < 300 ? acknowledgement.map(Answer::of).orElse(answer) : answer;
        });
    }

    private void verify(WebhookRequest request) throws Refusal {
        if (!request.method().equals("POST") && !request.method().equals("PUT")) {
            throw new Refusal(Refusal.Reason.WRONG_METHOD, "Send events with POST, not " + request.method() + ".");
        }
        if (!webhook.canVerify()) {
            throw new Refusal(
                    Refusal.Reason.SECRET_UNAVAILABLE,
                    "The collector " + name + " has no usable key yet. Its status says which Secret it needs.");
        }
        Instant now = clock.instant();
        webhook.verify(request, now).ifPresent(key -> lastMatched.put(key, now));
    }

    /** Some clients send a password only when they are asked for it. */
    Map<String, String> challenge() {
        return Map.of("WWW-Authenticate", spec.verify().type() + " realm=\"" + name + "\"");
    }

    Optional<Trouble> trouble() {
        List<String> faults = webhook.unusableKeys();
        String effect = webhook.canVerify() ? ". The other keys are in use." : ". Senders get 503 until then.";
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of(new Trouble("SecretUnavailable", String.join("; ", faults) + effect));
    }

    Map<String, Instant> keysLastMatched() {
        Map<String, Instant> byName = new TreeMap<>();
        lastMatched.forEach((key, when) -> byName.put(key.toString(), when));
        return byName;
    }
}
