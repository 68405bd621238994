package io.hermes.runtime.execute.emit;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.EmittedMessages;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.EventEmitter;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.intake.StoringIntake;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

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
                message -> message.withHeaders(trace));
        return emitter.emit(name, messages, new StoringIntake.Parent(call.ref(), call.event(), call.reads()))
                .handle((receipts, failure) -> receipts == null ? notStored(failure) : outcome(receipts));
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
