package io.hermes.runtime.collect.webhook;

import com.google.common.net.InetAddresses;
import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.AddressRanges;
import io.hermes.rules.webhook.HookPath;
import io.hermes.rules.webhook.KeyRequest;
import io.hermes.rules.webhook.PublicKeys;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Reply;
import io.hermes.rules.webhook.ReplyTemplate;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.net.OwnRequests;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.Receipt;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One webhook collector: from a whole request to its answer. */
final class Hook {
    private final Map<SecretRef, Instant> lastMatched = new ConcurrentHashMap<>();
    private final String name;
    private final WebhookCollector spec;
    private final boolean splits;
    private final Webhook webhook;
    private final ByteBudget.Share share;
    private final HookPath path;
    private final @Nullable AddressRanges allowFrom;
    private final @Nullable OwnAnswer respond;
    private final Surroundings surroundings;
    private final KeyCache.Fetcher fetcher;
    private final KeyCache keys;
    private final Intake intake;
    private final Clock clock;

    /** What all hooks of a server share. */
    record Surroundings(Intake intake, Clock clock, Executor workers, Supplier<AddressRanges> trustedProxies) {}

    Hook(
            String name,
            CollectorSpec collector,
            Secrets secrets,
            ByteBudget.Share share,
            Surroundings surroundings,
            KeyCache.Fetcher fetcher) {
        this.name = name;
        this.spec = Objects.requireNonNull(collector.webhook());
        this.splits = collector.split() != null;
        this.webhook = new Webhook(collector, secrets);
        this.share = share;
        this.fetcher = fetcher;
        this.keys = new KeyCache(fetcher, surroundings.clock());
        this.path = HookPath.of(name, spec);
        this.allowFrom = spec.allowFrom() == null ? null : AddressRanges.of(spec.allowFrom());
        this.respond = spec.respond() == null ? null : new OwnAnswer(ReplyTemplate.compile(spec.respond()));
        this.surroundings = surroundings;
        this.intake = surroundings.intake();
        this.clock = surroundings.clock();
    }

    String name() {
        return name;
    }

    HookPath path() {
        return path;
    }

    /** Refuses a sender that {@code allowFrom} leaves out. */
    void checkSender(InetAddress peer, Map<String, String> headers) throws Refusal {
        if (allowFrom == null || OwnRequests.isToken(headers.get(OwnRequests.HEADER))) {
            return;
        }
        Optional<InetAddress> sender =
                surroundings.trustedProxies().get().senderBehind(peer, headers.get("x-forwarded-for"));
        if (sender.filter(allowFrom::contains).isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.ADDRESS_NOT_ALLOWED,
                    sender.map(address -> "The address " + InetAddresses.toAddrString(address)
                                    + " is not in the collector's allowFrom.")
                            .orElse("X-Forwarded-For names no address."));
        }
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
        Instant now = clock.instant();
        Optional<Reply> probe = webhook.unsignedHandshake(request, name, now);
        if (probe.isPresent()) {
            return CompletableFuture.completedFuture(Answer.of(probe.get()));
        }
        try {
            if (!webhook.hasSignedHandshake()) {
                webhook.checkMethod(request);
            }
            checkKeys();
            KeyRequest wanted = webhook.keyRequest(request, now).orElse(null);
            if (wanted == null) {
                verify(request, now, PublicKeys.NONE);
                return take(request, memory, now);
            }
            return keys.get(wanted).thenCompose(fetched -> {
                try {
                    verify(request, now, fetched);
                    return take(request, memory, now);
                } catch (Refusal refusal) {
                    return CompletableFuture.failedFuture(refusal);
                }
            });
        } catch (Refusal refusal) {
            // Asked last, so that events do not pay for it.
            return CompletableFuture.completedFuture(
                    Answer.of(webhook.probe(request, now).orElseThrow(() -> webhook.refusalOf(request, refusal, now))));
        }
    }

    boolean isCostlyToVerify() {
        return webhook.isCostlyToVerify();
    }

    private CompletableFuture<Answer> take(WebhookRequest request, Webhook.Memory memory, Instant now) throws Refusal {
        Message whole = webhook.whole(request, memory);
        Optional<Reply> own = webhook.ownHandshake(request, whole, name, now);
        if (own.isPresent()) {
            return CompletableFuture.completedFuture(Answer.of(own.get()));
        }
        webhook.checkMethod(request);
        List<Message> messages = webhook.messages(request, whole, memory);
        Optional<Reply> handshake = webhook.handshake(request, messages, now);
        if (handshake.isPresent()) {
            URI visit = handshake.get().visit();
            Answer answer = Answer.of(handshake.get());
            return visit == null
                    ? CompletableFuture.completedFuture(answer)
                    : fetcher.get(visit, false).thenApply(page -> answer);
        }
        boolean asList = splits || webhook.isBatch(request) || webhook.hasRecords(whole);
        Optional<Reply> acknowledgement = webhook.acknowledgement(request, messages, now);
        CompletableFuture<List<Receipt>> stored =
                messages.isEmpty() ? CompletableFuture.completedFuture(List.of()) : intake.accept(name, messages);
        if (respond != null) {
            // Not on the thread that commits, which a costly template would hold up for everyone.
            return stored.thenApplyAsync(
                    receipts -> respond.of(receipts, asList || receipts.size() != 1, Scope.of(whole, name, now)),
                    surroundings.workers());
        }
        return stored.thenApply(receipts -> {
            Answer answer = Answer.of(receipts, asList || receipts.size() != 1);
            return answer.status() < 300 ? acknowledgement.map(Answer::of).orElse(answer) : answer;
        });
    }

    private void checkKeys() throws Refusal {
        if (!webhook.canVerify()) {
            throw new Refusal(
                    Refusal.Reason.SECRET_UNAVAILABLE,
                    "The collector " + name + " has no usable key yet. Its status says which Secret it needs.");
        }
    }

    private void verify(WebhookRequest request, Instant now, PublicKeys fetched) throws Refusal {
        webhook.verify(request, now, fetched).ifPresent(key -> lastMatched.put(key, now));
    }

    /** What goes with a refusal. Some clients send a password only when they are asked for it. */
    Map<String, String> headersFor(Refusal refusal) {
        return switch (refusal.reason().status()) {
            case 401 -> Map.of("WWW-Authenticate", spec.verify().type() + " realm=\"" + name + "\"");
            case 405 -> Map.of("Allow", String.join(", ", webhook.methods()));
            default -> Map.of();
        };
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
