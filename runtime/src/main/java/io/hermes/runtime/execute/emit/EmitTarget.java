package io.hermes.runtime.execute.emit;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.EmittedMessages;
import io.hermes.rules.template.Template;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.EventEmitter;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.intake.StoringIntake;
import io.hermes.runtime.store.Receipt;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Stores the action's body as a new event, or each element of a list as one. */
public final class EmitTarget implements Executor {
    private final String name;
    private final EventEmitter emitter;

    public EmitTarget(String name, EventEmitter emitter) {
        this.name = name;
        this.emitter = emitter;
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return Executor.each(calls, this::emit);
    }

    private CompletableFuture<Outcome> emit(Call call) {
        Map<String, String> trace = Maps.filterKeys(call.headers(), header -> header.startsWith("trace"));
        List<Message> messages = Lists.transform(
                EmittedMessages.render(call.scope(), call.params(), call.body(), call.idempotencyKey()),
                message -> message.withHeaders(trace)
                        .withType(shown(call, "type", message.type()))
                        .withSource(shown(call, "source", message.source()))
                        .withKey(shown(call, "key", message.key())));
        return emitter.emit(name, messages, new StoringIntake.Parent(call.ref(), call.event(), call.reads()))
                .handle((receipts, failure) -> receipts == null ? notStored(failure) : outcome(receipts));
    }

    /** These names are never hidden, so one that is made from an answer must not bring a credential along. */
    private static @Nullable String shown(Call call, String param, @Nullable String name) {
        Template template = call.params().get(param);
        boolean readsAnswers = template != null
                && template.expressions().stream()
                        .anyMatch(each -> !Collections.disjoint(each.names(), Set.of("steps", "events")));
        return name != null && readsAnswers ? call.withoutCredentials().apply(name) : name;
    }

    private static Outcome notStored(Throwable failure) {
        return LimitReachedException.in(failure)
                .map(reached -> Outcome.unavailable("LimitReached", String.valueOf(reached.getMessage()))
                        .after(reached.retryAfter()))
                .orElseGet(() -> Outcome.unreachable("StoreUnavailable", "the new events could not be stored"));
    }

    private static Outcome outcome(List<Receipt> receipts) {
        return receipts.stream()
                .filter(receipt -> receipt.status() == Receipt.Status.UNDECODABLE)
                .findFirst()
                .map(refused -> Outcome.failed(EmittedMessages.UNDECODABLE, refused.detail()))
                .orElseGet(() -> Outcome.succeeded(Json.write(
                        Map.of("ids", receipts.stream().map(Receipt::id).toList()))));
    }
}
