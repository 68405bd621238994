package io.hermes.runtime.execute.emit;

import com.google.common.collect.Maps;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.match.EventReader;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.StoringIntake;
import io.hermes.runtime.store.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Stores the action's body as a new event, or each element of a list as one. */
public final class EmitExecutor implements Executor {
    private final String name;
    private final StoringIntake intake;

    public EmitExecutor(String name, StoringIntake intake) {
        this.name = name;
        this.intake = intake;
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return Executor.each(calls, this::emit);
    }

    private CompletableFuture<Outcome> emit(Call call) {
        if (call.event().hops() >= Event.MAX_HOPS) {
            return failed(
                    "TooManyHops",
                    "the event is " + Event.MAX_HOPS + " hops from its origin; look for a loop of routes");
        }
        List<?> elements = call.body().payload() instanceof List<?> list ? list : null;
        if (elements != null && elements.size() > EventReader.MAX_SPLIT) {
            return failed(
                    "TooManyEvents",
                    "the list has " + elements.size() + " elements, and may have " + EventReader.MAX_SPLIT);
        }
        List<Body> bodies = elements == null
                ? List.of(call.body())
                : elements.stream().map(Body::json).toList();
        List<Message> messages = new ArrayList<>();
        for (Body body : bodies) {
            // The ids come from the idempotency key, so a retry stores nothing twice.
            messages.add(Message.of(body)
                    .withId(call.idempotencyKey() + (elements == null ? "" : "#" + messages.size()))
                    .withType(call.param("type").orElse(null))
                    .withSource(call.param("source").orElse(null))
                    .withKey(call.param("key").orElse(call.event().key()))
                    .withHeaders(Maps.filterKeys(call.headers(), header -> header.startsWith("trace"))));
        }
        return intake.acceptOwn(name, messages, new StoringIntake.Parent(call.ref(), call.event()))
                .handle((receipts, failure) -> receipts == null
                        ? Outcome.unreachable("StoreUnavailable", "the new events could not be stored")
                        : outcome(receipts));
    }

    private static Outcome outcome(List<Receipt> receipts) {
        return receipts.stream()
                .filter(receipt -> receipt.status() == Receipt.Status.UNDECODABLE)
                .findFirst()
                .map(refused -> Outcome.failed("Undecodable", refused.detail()))
                .orElseGet(() -> Outcome.succeeded(Json.write(
                        Map.of("ids", receipts.stream().map(Receipt::id).toList()))));
    }

    private static CompletableFuture<Outcome> failed(String reason, String message) {
        return CompletableFuture.completedFuture(Outcome.failed(reason, message));
    }
}
