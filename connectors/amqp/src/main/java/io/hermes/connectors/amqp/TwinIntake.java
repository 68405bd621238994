package io.hermes.connectors.amqp;

import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Stores again, under a new id, each message that the store took for a duplicate although it is a {@link EventIds twin}. */
record TwinIntake(Intake intake, EventIds ids) implements Intake {
    /** It waits for the store, as its collector's thread would anyway. */
    @Override
    public CompletableFuture<List<Receipt>> accept(String collector, List<Message> messages, List<Cursor> cursors) {
        boolean stored = false;
        try {
            List<Receipt> receipts =
                    intake.accept(collector, renamed(messages), cursors).join();
            stored = true;
            Set<String> duplicates = receipts.stream()
                    .filter(receipt -> receipt.status() == Receipt.Status.DUPLICATE)
                    // The elements of a split have their index after the message's id.
                    .map(receipt -> receipt.id().replaceFirst("#\\d+$", ""))
                    .collect(Collectors.toSet());
            List<Message> twins = messages.stream()
                    .filter(message -> duplicates.contains(message.givenId()) && ids.replaceIfTwin(message.givenId()))
                    .toList();
            if (!twins.isEmpty()) {
                var unused = intake.accept(collector, renamed(twins)).join();
            }
            return CompletableFuture.completedFuture(receipts);
        } catch (RuntimeException e) {
            if (stored || LimitReachedException.in(e).isEmpty()) {
                messages.forEach(message -> ids.mayBeStored(message.givenId()));
            }
            throw e;
        }
    }

    private List<Message> renamed(List<Message> messages) {
        return messages.stream()
                .map(message -> message.withId(ids.current(message.givenId())))
                .toList();
    }

    @Override
    public CompletableFuture<List<Receipt>> alert(String collector, Message alert) {
        return intake.alert(collector, alert);
    }

    @Override
    public Optional<String> cursor(String collector, String name) {
        return intake.cursor(collector, name);
    }
}
