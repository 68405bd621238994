package io.hermes.connectors.amqp;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.MoreExecutors;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.net.ServerNames;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** One connection, which can be closed although the server has stopped reading. Its callbacks run on its reader thread. */
final class AmqpConnection implements AutoCloseable {
    private static final int GOODBYE_MILLIS = 1000;
    private static final ExecutorService CLOSING = Executors.newCachedThreadPool(Threads.named("amqp-close"));

    private final Connection connection;
    private volatile @Nullable Socket socket;
    private volatile @Nullable String blockedBy;

    AmqpConnection(ConnectionFactory settings, String name, Duration timeout) throws IOException, TimeoutException {
        int millis = Ints.saturatedCast(timeout.toMillis());
        settings.setConnectionTimeout(millis);
        settings.setHandshakeTimeout(millis);
        settings.setChannelRpcTimeout(millis);
        // Without this, the client flushes as it closes, behind a writer that may be stuck.
        settings.setShutdownExecutor(CLOSING);
        settings.setSocketConfigurator(opened -> configure(opened, settings.getHost()));
        try {
            connection = settings.newConnection(MoreExecutors.newDirectExecutorService(), name);
        } catch (IOException e) {
            // The server's alert is often lost, because it resets the connection right after.
            if (socket instanceof SSLSocket secure
                    && secure.isConnected()
                    && Throwables.getRootCause(e) instanceof SocketException) {
                throw new IOException("it hung up on the TLS connection, as when it refuses the client's certificate");
            }
            throw e;
        }
        connection.addBlockedListener(reason -> blockedBy = reason, () -> blockedBy = null);
    }

    private void configure(Socket opened, String host) throws IOException {
        socket = opened;
        opened.setTcpNoDelay(true);
        if (opened instanceof SSLSocket secure) {
            secure.setSSLParameters(ServerNames.checking(host, secure.getSSLParameters()));
        }
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    /** The server says that it is blocked only to a connection that has published. */
    boolean isBlocked() {
        return blockedBy != null && isOpen();
    }

    void checkNotBlocked() throws AmqpServer.BlockedException {
        String reason = blockedBy;
        if (reason != null && isOpen()) {
            throw new AmqpServer.BlockedException(reason);
        }
    }

    Channel openChannel() throws IOException {
        return connection.openChannel().orElseThrow(() -> new IOException("the server allows no more channels"));
    }

    /** Closes a channel without waiting for the server. */
    static void abandon(Channel channel) {
        CLOSING.execute(() -> {
            try {
                channel.abort();
            } catch (IOException e) {
                // It goes with its connection.
            }
        });
    }

    /** The farewell makes sure that the server has the last acknowledgement. */
    @Override
    public void close() {
        var farewell = CompletableFuture.runAsync(() -> connection.abort(GOODBYE_MILLIS), CLOSING);
        farewell.completeOnTimeout(null, GOODBYE_MILLIS, TimeUnit.MILLISECONDS).join();
        try (Socket open = requireNonNull(socket)) {
            // TLS would otherwise wait for a writer that is stuck.
            open.setSoLinger(true, 0);
        } catch (IOException e) {
            // It is closed already.
        }
    }
}
