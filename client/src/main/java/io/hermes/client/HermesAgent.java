package io.hermes.client;

import static java.util.Objects.requireNonNull;

import io.hermes.client.AgentObserver.Sending;
import io.hermes.client.AgentObserver.Way;
import io.hermes.client.send.Envelope;
import io.hermes.client.support.Link;
import io.hermes.client.support.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An application's way to Hermes. It is thread-safe: make one, share it, and close it on shutdown. */
public final class HermesAgent implements AutoCloseable {
    private interface Step<T, E extends Exception> {
        T take(Envelope event) throws E;
    }

    private final Settings settings;
    private final Link link;
    private boolean closing;
    private volatile boolean closed;

    HermesAgent(Settings settings, Link link) {
        this.settings = settings;
        this.link = link;
    }

    public static AgentBuilder builder() {
        return new AgentBuilder();
    }

    /** Sends an event and waits until Hermes has stored it. A failure is in the result, and is not thrown. */
    public SendResult send(String topic, Object payload) {
        return send(HermesEvent.of(topic, payload));
    }

    /** The same as {@link #send(String, Object)}, with an id, a key or attributes. */
    public SendResult send(HermesEvent event) {
        Sending sending = settings.observer().sending(event, Way.SYNC);
        SendResult result = write(sending, link::send);
        sending.ended(result.status());
        return result;
    }

    /**
     * Queues an event for the next batch, and never blocks. A success means that the event is in Hermes or in the
     * disk buffer. The future completes on the sending thread, so its callbacks must be quick.
     */
    public CompletableFuture<SendResult> sendAsync(String topic, Object payload) {
        return sendAsync(HermesEvent.of(topic, payload));
    }

    /** The same as {@link #sendAsync(String, Object)}, with an id, a key or attributes. */
    public CompletableFuture<SendResult> sendAsync(HermesEvent event) {
        Sending sending = settings.observer().sending(event, Way.ASYNC);
        CompletableFuture<SendResult> future = write(sending, link::sendAsync);
        var unused = future.whenComplete((result, failure) -> {
            if (failure == null) {
                sending.ended(result.status());
            } else {
                sending.threw(failure);
            }
        });
        return future;
    }

    /**
     * Writes an event to the outbox in this thread's current transaction, and returns its id. It is sent after commit.
     *
     * @throws IllegalStateException outside a transaction
     */
    public String sendTransactional(String topic, Object payload) {
        return sendTransactional(HermesEvent.of(topic, payload));
    }

    /** The same as {@link #sendTransactional(String, Object)}, with an id, a key or attributes. */
    public String sendTransactional(HermesEvent event) {
        try {
            return addToOutbox(null, event);
        } catch (SQLException e) {
            throw new HermesException("Cannot write event " + event.id() + " to hermes_outbox: " + e.getMessage(), e);
        }
    }

    /** Writes an event to the outbox in the connection's transaction, and returns its id. It is sent after commit. */
    public String sendTransactional(Connection connection, String topic, Object payload) throws SQLException {
        return sendTransactional(connection, HermesEvent.of(topic, payload));
    }

    /** The same as {@link #sendTransactional(Connection, String, Object)}, with an id, a key or attributes. */
    public String sendTransactional(Connection connection, HermesEvent event) throws SQLException {
        return addToOutbox(requireNonNull(connection), event);
    }

    private String addToOutbox(@Nullable Connection connection, HermesEvent event) throws SQLException {
        Sending sending = settings.observer().sending(event, Way.TRANSACTIONAL);
        String id = write(sending, written -> {
            link.sendTransactional(connection, written);
            return written.id();
        });
        sending.ended(SendResult.Status.BUFFERED);
        return id;
    }

    private <T, E extends Exception> T write(Sending sending, Step<T, E> step) throws E {
        try {
            if (closed) {
                throw new IllegalStateException("The agent is closed");
            }
            return step.take(Envelope.of(
                    sending.event(), settings.source(), settings.clock().instant(), settings.json()));
        } catch (Exception e) {
            sending.threw(e);
            throw e;
        }
    }

    /** Starts calling the object's {@link HermesListener} methods. They keep the JVM alive until {@link #close}. */
    public void listen(Object listener) {
        listenAll(List.of(listener));
    }

    /** The same for several objects at once, so that a queue that they share is not pulled before all are there. */
    public synchronized void listenAll(Collection<?> listeners) {
        if (closing) {
            throw new IllegalStateException("The agent is closed");
        }
        link.listen(listeners);
    }

    /** Lets running listeners finish, and forgets all of them. The agent can still send, and listen again. */
    public void stopListening() {
        link.stopListening();
    }

    /** Asks each runtime, and says in sentences what keeps events from flowing. It is empty when all is well. */
    public List<String> troubles() {
        return link.troubles();
    }

    /** It counts the outbox's rows, so call it now and then, not for each event. */
    public Backlog backlog() {
        return link.backlog();
    }

    /** Lets running listeners finish, then sends or buffers what {@code sendAsync} has queued. */
    @Override
    public void close() {
        synchronized (this) {
            if (closing) {
                return;
            }
            closing = true;
        }
        // Listeners go first, as they may still send.
        link.stopListening();
        closed = true;
        link.close();
    }
}
