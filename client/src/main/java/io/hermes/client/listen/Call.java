package io.hermes.client.listen;

import static java.util.Objects.requireNonNull;

import io.hermes.client.AgentObserver;
import io.hermes.client.inbox.Inbox;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener's work on one message or batch. It ends when the method has returned and each message is settled. */
public final class Call implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger("io.hermes.client");

    /** What the calls of one agent share. A test does not wait before a retry. */
    public record Context(@Nullable Inbox inbox, AgentObserver observer, boolean waitsToRetry) {}

    /** Rolls the inbox's transaction back. Without a cause, the method returned but has given an event back. */
    private static final class Undone extends RuntimeException {
        private static final long serialVersionUID = 1;

        Undone(@Nullable Throwable cause) {
            super(null, cause, false, false);
        }
    }

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Set<String> unsettled = new HashSet<>();
    private final Listener listener;
    private final List<Message> messages;
    private final Verdicts verdicts;
    private final Context context;
    private @Nullable Thread thread;

    public Call(Listener listener, List<Message> messages, Verdicts verdicts, Context context) {
        this.listener = listener;
        this.messages = messages;
        this.verdicts = verdicts;
        this.context = context;
        messages.forEach(message -> unsettled.add(message.receipt()));
    }

    CompletableFuture<Void> ended() {
        return ended;
    }

    @Override
    public void run() {
        runsOn(Thread.currentThread());
        try {
            handle(messages, listener.options().retries());
        } catch (InterruptedException e) {
            settle(messages, Verdict.nack("Nacked", listener + " was interrupted", false));
        } finally {
            runsOn(null);
        }
    }

    /** A batch that keeps failing is halved until the events at fault stand alone, so that only they go back. */
    private void handle(List<Message> some, int retries) throws InterruptedException {
        Optional<Throwable> thrown = attempt(some);
        for (int left = retries;
                thrown.isPresent() && left > 0 && !unsettledOf(some).isEmpty();
                left--) {
            Thread.sleep(context.waitsToRetry() ? listener.retryDelay().toMillis() : 0);
            thrown = attempt(some);
        }
        List<Message> failed = thrown.isEmpty() ? List.of() : unsettledOf(some);
        if (failed.size() == 1 && some.size() == 1) {
            LOG.warn("{} failed on event {}", listener, failed.get(0).ofSender("id"), thrown.orElseThrow());
            settle(failed, Verdict.nack("Nacked", listener + " threw " + thrown.orElseThrow(), false));
        } else if (!failed.isEmpty()) {
            handle(failed.subList(0, failed.size() / 2), 0);
            handle(failed.subList(failed.size() / 2, failed.size()), 0);
        }
    }

    private Optional<Throwable> attempt(List<Message> some) {
        // Each try reads the payloads afresh, in case the last one changed them.
        List<Received> deliveries = read(unsettledOf(some));
        if (deliveries.isEmpty()) {
            return Optional.empty();
        }
        Optional<Throwable> thrown = context.observer()
                .listening(
                        listener.queue(),
                        deliveries,
                        () -> listener.options().inbox() ? callOnce(deliveries) : listener.call(deliveries, null));
        if (thrown.isEmpty() && !listener.options().manualAck()) {
            settle(some, Verdict.ACK);
        }
        return thrown;
    }

    /** An event that goes back will come again, so no work for it may commit. The rest of its batch then runs anew. */
    private Optional<Throwable> callOnce(List<Received> deliveries) {
        try {
            requireNonNull(context.inbox())
                    .handle(deliveries.stream().map(Received::idempotencyKey).toList(), (unseen, connection) -> {
                        List<Received> fresh = deliveries.stream()
                                .filter(delivery -> unseen.remove(delivery.idempotencyKey()))
                                .toList();
                        Optional<Throwable> thrown =
                                fresh.isEmpty() ? Optional.empty() : listener.call(fresh, connection);
                        if (thrown.isPresent() || stillUnsettled(deliveries).size() < deliveries.size()) {
                            throw new Undone(thrown.orElse(null));
                        }
                    });
            return Optional.empty();
        } catch (Undone undone) {
            if (undone.getCause() != null) {
                return Optional.of(undone.getCause());
            }
            List<Received> rest = read(stillUnsettled(deliveries));
            return rest.isEmpty() ? Optional.empty() : callOnce(rest);
        } catch (SQLException | RuntimeException e) {
            return Optional.of(e);
        }
    }

    private List<Received> read(List<Message> some) {
        List<Received> deliveries = new ArrayList<>();
        for (Message message : some) {
            try {
                deliveries.add(new Received(message, listener.reader().read(message.body()), this));
            } catch (IOException e) {
                LOG.warn("Event {} becomes a dead letter. {}", message.ofSender("id"), e.getMessage());
                settle(List.of(message), Verdict.nack("Undeserializable", listener + ": " + e.getMessage(), true));
            }
        }
        return deliveries;
    }

    private List<Message> stillUnsettled(List<Received> deliveries) {
        return unsettledOf(deliveries.stream().map(Received::message).toList());
    }

    private synchronized List<Message> unsettledOf(List<Message> some) {
        return some.stream()
                .filter(message -> unsettled.contains(message.receipt()))
                .toList();
    }

    /** With an inbox, only the commit acks. */
    void ack(Message message) {
        if (!listener.options().inbox()) {
            settle(List.of(message), Verdict.ACK);
        }
    }

    synchronized void settle(List<Message> some, Verdict verdict) {
        for (Message message : some) {
            if (unsettled.remove(message.receipt())) {
                verdicts.settle(message.receipt(), verdict);
            }
        }
        verdicts.flush();
        endIfDone();
    }

    private synchronized void runsOn(@Nullable Thread current) {
        thread = current;
        endIfDone();
    }

    private synchronized void endIfDone() {
        if (thread == null && unsettled.isEmpty()) {
            ended.complete(null);
        }
    }

    /** Gives the unsettled messages back, and ends the call even if its thread ignores the interrupt. */
    synchronized void abandon(String reason, String why) {
        if (ended.isDone()) {
            return;
        }
        LOG.warn("{} {}, so {} events go back to Hermes", listener, why, unsettled.size());
        settle(messages, Verdict.nack(reason, listener + " " + why, false));
        ended.complete(null);
        if (thread != null) {
            thread.interrupt();
        }
    }
}
