package io.hermes.client.test;

import static java.util.Objects.requireNonNull;

import io.hermes.client.Backlog;
import io.hermes.client.HermesEvent;
import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.client.Transactions;
import io.hermes.client.listen.Call;
import io.hermes.client.listen.Dispatch;
import io.hermes.client.listen.Intray;
import io.hermes.client.listen.Listener;
import io.hermes.client.listen.Message;
import io.hermes.client.listen.Verdict;
import io.hermes.client.listen.Verdicts;
import io.hermes.client.send.Envelope;
import io.hermes.client.support.Link;
import io.hermes.client.support.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Stands behind an agent in Hermes's place. Listeners run through the SDK's own code, on the caller's thread. */
final class MemoryLink implements Link {
    private final List<SentEvent> sent = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> attempts = new ConcurrentHashMap<>();
    private final Settings settings;
    private final MemoryInbox inbox;
    private volatile Dispatch dispatch = Dispatch.NONE;
    private volatile Status answer = Status.STORED;

    MemoryLink(Settings settings) {
        this.settings = settings;
        inbox = new MemoryInbox(settings.transactions());
    }

    List<SentEvent> sent() {
        return sent;
    }

    void reset() {
        sent.clear();
        attempts.clear();
        inbox.clear();
        answer = Status.STORED;
    }

    void answerWith(Status status) {
        answer = status;
    }

    @Override
    public synchronized SendResult send(Envelope event) {
        SendResult result = event.result(answer, "");
        if (!result.isSuccess()) {
            return event.result(answer, "the test has Hermes answer " + answer);
        }
        return record(event, false).isPresent() ? result : event.result(Status.DUPLICATE, "");
    }

    /** Empty for a duplicate. */
    private synchronized Optional<SentEvent> record(Envelope event, boolean transactional) {
        if (sent.stream()
                .anyMatch(earlier ->
                        earlier.id().equals(event.id()) && earlier.topic().equals(event.topic()))) {
            return Optional.empty();
        }
        var recorded = new SentEvent(CloudEvent.of(event), transactional, settings.json());
        sent.add(recorded);
        return Optional.of(recorded);
    }

    @Override
    public CompletableFuture<SendResult> sendAsync(Envelope event) {
        return CompletableFuture.completedFuture(send(event));
    }

    @Override
    public void sendTransactional(@Nullable Connection connection, Envelope event) throws SQLException {
        Transactions transactions = settings.transactions();
        if (connection != null || transactions == null) {
            record(event, true);
        } else {
            transactions.inCurrent(current ->
                    record(event, true).ifPresent(recorded -> transactions.onRollback(() -> sent.remove(recorded))));
        }
    }

    @Override
    public synchronized void listen(Collection<?> listeners) {
        dispatch = dispatch.with(listeners, settings.json(), inbox);
    }

    @Override
    public void stopListening() {
        dispatch = Dispatch.NONE;
    }

    List<Settlement> deliver(String queue, List<CloudEvent> events) {
        Map<String, Settlement> settlements = new LinkedHashMap<>();
        Verdicts verdicts = new Verdicts() {
            @Override
            public void settle(String receipt, Verdict verdict) {
                requireNonNull(settlements.get(receipt)).set(verdict);
            }

            @Override
            public void flush() {}
        };
        Map<Listener, Intray> trays = new LinkedHashMap<>();
        for (CloudEvent event : events) {
            Message message = event.pulled(queue, attempts.merge(event.idempotencyKey(queue), 1, Integer::sum));
            settlements.put(message.receipt(), new Settlement());
            dispatch.choose(queue, message, verdicts)
                    .ifPresent(listener ->
                            trays.computeIfAbsent(listener, Intray::new).add(message, 0));
        }
        var context = new Call.Context(inbox, settings.observer(), false);
        trays.forEach((listener, tray) -> {
            while (!tray.isIdle()) {
                new Call(listener, tray.start(), verdicts, context).run();
                tray.ended();
            }
        });
        return List.copyOf(settlements.values());
    }

    CloudEvent written(HermesEvent event) {
        return CloudEvent.of(
                Envelope.of(event, settings.source(), settings.clock().instant(), settings.json()));
    }

    @Override
    public List<String> troubles() {
        return answer == Status.UNAVAILABLE || answer == Status.DENIED
                ? List.of("the test has Hermes answer " + answer)
                : List.of();
    }

    @Override
    public Backlog backlog() {
        return new Backlog(0, 0, 0, 0);
    }

    @Override
    public void close() {}
}
