package io.hermes.runtime.execute;

import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.intake.StoringIntake;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Stores the events that an executor makes, as children of the one that it was called for. */
@FunctionalInterface
public interface EventEmitter {
    /** For executors that run without a store. */
    EventEmitter NONE = (executor, messages, parent) ->
            CompletableFuture.failedFuture(new StoreUnavailableException("there is no store"));

    CompletableFuture<List<Receipt>> emit(String executor, List<Message> messages, StoringIntake.Parent parent);
}
