package io.hermes.client.support;

import io.hermes.client.Backlog;
import io.hermes.client.SendResult;
import io.hermes.client.send.Envelope;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What lies behind an agent: Hermes, or the memory of the test kit. */
public interface Link {
    SendResult send(Envelope event);

    CompletableFuture<SendResult> sendAsync(Envelope event);

    /** Without a connection, it joins this thread's current transaction. */
    void sendTransactional(@Nullable Connection connection, Envelope event) throws SQLException;

    void listen(Collection<?> listeners);

    void stopListening();

    List<String> troubles();

    Backlog backlog();

    /** Listening has stopped by now. */
    void close();
}
