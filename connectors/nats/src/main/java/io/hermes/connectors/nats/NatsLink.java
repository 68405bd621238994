package io.hermes.connectors.nats;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.MoreExecutors;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.Nats;
import io.nats.client.Options;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One connection, and what the server and the client have said about it on the side, which is where causes are found. */
final class NatsLink implements AutoCloseable {
    private final Connection connection;
    private final Set<Consumer<String>> watchers = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Exception broken;
    private volatile @Nullable String denial;

    NatsLink(Options.Builder options) throws IOException, InterruptedException {
        options.errorListener(new Listener()).callbackExecutor(MoreExecutors.newDirectExecutorService());
        try {
            connection = Nats.connect(options.build());
        } catch (IOException e) {
            throw new IOException(requireNonNullElse(broken, e));
        }
    }

    private final class Listener implements ErrorListener {
        @Override
        public void errorOccurred(Connection from, String error) {
            String lower = error.toLowerCase(Locale.ROOT);
            if (lower.startsWith("permissions violation")) {
                denial = error;
                watchers.forEach(watcher -> watcher.accept(error));
            } else {
                boolean login = lower.contains("authorization") || lower.contains("authentication");
                broken = new BrokerRefusal(login ? Fault.LOGIN : Fault.UNREACHABLE, error);
            }
        }

        @Override
        public void exceptionOccurred(Connection from, Exception failure) {
            // What follows the first is its consequence, or comes from another server of the list.
            if (broken == null) {
                broken = switch (String.valueOf(Throwables.getRootCause(failure).getMessage())) {
                    case "SSL required by server." -> new SSLException("it wants TLS; set tls");
                    case "SSL connection wanted by client." -> new SSLException("it offers no TLS");
                    default -> failure;
                };
            }
        }
    }

    Connection connection() {
        return connection;
    }

    boolean isOpen() {
        return connection.getStatus() == Connection.Status.CONNECTED;
    }

    /** Tells of each right that the server finds missing, until the result is run. */
    Runnable onDenial(Consumer<String> watcher) {
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    /** The server drops what a user may not send, and says so on the side. */
    void requireRights() {
        String denied = denial;
        if (denied != null) {
            throw new BrokerRefusal(Fault.DENIED, denied);
        }
    }

    /** What is behind a failure: the client says only that it is closed, or that no answer came. */
    Exception cause(Exception failure) {
        return isOpen() ? failure : new IOException("the connection was closed", broken);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
