package io.hermes.runtime.collect.webhook;

import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** An intake whose commits a test can hold back or fail. */
final class RecordingIntake implements Intake {
    final List<Message> messages = new CopyOnWriteArrayList<>();
    volatile CompletableFuture<Void> commit = CompletableFuture.completedFuture(null);
    volatile Receipt.Status status = Receipt.Status.ACCEPTED;

    @Override
    public CompletableFuture<List<Receipt>> accept(String collector, List<Message> taken, List<Cursor> cursors) {
        messages.addAll(taken);
        return commit.thenApplyAsync(done -> taken.stream().map(this::receipt).toList());
    }

    private Receipt receipt(Message message) {
        String id = Objects.requireNonNullElse(message.id(), "new");
        return message.problem() == null
                ? new Receipt(id, UUID.randomUUID(), status, "")
                : new Receipt(id, UUID.randomUUID(), Receipt.Status.UNDECODABLE, message.problem());
    }

    @Override
    public Optional<String> cursor(String collector, String name) {
        throw new AssertionError("a webhook has no cursor");
    }

    @Override
    public CompletableFuture<List<Receipt>> alert(String collector, Message alert) {
        return accept("hermes", List.of(alert));
    }
}
