package io.hermes.runtime.intake;

import io.hermes.rules.event.Message;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The only way in: routes messages, stores them and answers.
 *
 * <p>It parses and matches on the caller's thread, and never blocks there. The messages of one call are stored
 * together and in order. A future fails with {@link StoreUnavailableException} within two seconds; the caller may then
 * send the same messages again, because their ids deduplicate. It fails with {@link LimitReachedException} at once,
 * and with nothing stored, while the collector's namespace is at a limit.
 */
public interface Intake {
    /** Gives one receipt per event, which is more than one per message when the collector splits. */
    default CompletableFuture<List<Receipt>> accept(String collector, List<Message> messages) {
        return accept(collector, messages, List.of());
    }

    /** Also commits the collector's positions with the events. There may be no messages. */
    CompletableFuture<List<Receipt>> accept(String collector, List<Message> messages, List<Cursor> cursors);

    /** Stores one of Hermes's own alerts about a collector, for a caller that must not go on before it is safe. */
    CompletableFuture<List<Receipt>> alert(String collector, Message alert);

    /** The limit of its namespace for which the collector's messages would be refused now, so that none need be read. */
    default Optional<LimitReachedException> limitReached(String collector) {
        return Optional.empty();
    }

    /** Reads a committed position. It blocks, and throws {@link StoreUnavailableException}. */
    Optional<String> cursor(String collector, String name);
}
