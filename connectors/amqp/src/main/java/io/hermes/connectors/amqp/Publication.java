package io.hermes.connectors.amqp;

import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.execute.Outcome;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One message of a batch, and what became of it. The first outcome stands, as a return does before its confirm. */
final class Publication {
    private final int index;
    private final Outgoing message;
    private final AtomicReference<@Nullable Outcome> outcome = new AtomicReference<>();

    Publication(int index, Outgoing message) {
        this.index = index;
        this.message = message;
    }

    int index() {
        return index;
    }

    Outgoing message() {
        return message;
    }

    String messageId() {
        return message.headers().getOrDefault("Idempotency-Key", "");
    }

    @Nullable
    Outcome outcome() {
        return outcome.get();
    }

    boolean hasSucceeded() {
        Outcome known = outcome();
        return known != null && known.kind() == Outcome.Kind.SUCCEEDED;
    }

    void end(Outcome result) {
        outcome.compareAndSet(null, result);
    }
}
