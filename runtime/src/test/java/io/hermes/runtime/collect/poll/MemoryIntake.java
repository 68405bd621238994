package io.hermes.runtime.collect.poll;

import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Receipt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** An intake that deduplicates by id and keeps cursors, and lets a test run a feed by hand. */
public final class MemoryIntake implements Intake {
    private final List<Message> stored = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();
    private final Map<String, String> cursors = new HashMap<>();
    private int capacity = Integer.MAX_VALUE;

    /** Polls and stores until the feed has nothing more. */
    public void drain(Feed feed) throws Exception {
        Batch batch;
        do {
            batch = feed.poll();
            store(batch);
        } while (batch.pause().isZero() || !batch.isEmpty());
    }

    public void store(Batch batch) {
        accept("", batch.messages(), batch.cursors()).join();
    }

    public synchronized List<Message> stored() {
        return List.copyOf(stored);
    }

    public List<String> texts() {
        return stored().stream().map(message -> message.body().asText()).toList();
    }

    /** Does what retention does, so that only a cursor can prevent a repeat. */
    public synchronized void forgetIds() {
        ids.clear();
    }

    /** Fails every call with more messages than this. */
    synchronized void capacity(int messages) {
        capacity = messages;
    }

    @Override
    public synchronized CompletableFuture<List<Receipt>> accept(
            String collector, List<Message> messages, List<Cursor> reached) {
        if (messages.size() > capacity) {
            return CompletableFuture.failedFuture(new StoreUnavailableException("the database is down"));
        }
        messages.stream().filter(message -> ids.add(message.id())).forEach(stored::add);
        reached.forEach(cursor -> cursors.put(cursor.name(), cursor.value()));
        return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public synchronized Optional<String> cursor(String collector, String name) {
        return Optional.ofNullable(cursors.get(name));
    }

    @Override
    public CompletableFuture<List<Receipt>> alert(String collector, Message alert) {
        return accept("hermes", List.of(alert));
    }
}
