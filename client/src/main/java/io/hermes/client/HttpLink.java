package io.hermes.client;

import static java.util.Objects.requireNonNull;

import io.hermes.client.inbox.JdbcInbox;
import io.hermes.client.listen.Listeners;
import io.hermes.client.outbox.Outbox;
import io.hermes.client.send.AsyncSender;
import io.hermes.client.send.Envelope;
import io.hermes.client.send.Runtimes;
import io.hermes.client.support.Link;
import io.hermes.client.support.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way to real runtimes. */
final class HttpLink implements Link {
    private final Settings settings;
    private final Runtimes runtimes;
    private final AsyncSender async;
    private final Listeners listeners;
    private final @Nullable JdbcInbox inbox;
    private final @Nullable Outbox outbox;

    HttpLink(Settings settings) {
        this.settings = settings;
        runtimes = new Runtimes(settings);
        inbox = settings.inbox() == null
                ? null
                : new JdbcInbox(settings.inbox(), requireNonNull(settings.transactions()), settings.clock());
        listeners = new Listeners(settings, inbox);
        async = new AsyncSender(settings, runtimes);
        try {
            outbox = settings.outbox() == null ? null : new Outbox(settings.outbox(), settings, runtimes);
        } catch (RuntimeException e) {
            async.close();
            throw e;
        }
    }

    @Override
    public SendResult send(Envelope event) {
        return runtimes.of(event.topic()).send(event);
    }

    @Override
    public CompletableFuture<SendResult> sendAsync(Envelope event) {
        return async.send(event);
    }

    @Override
    public void sendTransactional(@Nullable Connection connection, Envelope event) throws SQLException {
        if (outbox == null) {
            throw new IllegalStateException("sendTransactional needs an agent built with outbox(dataSource). The Spring"
                    + " Boot starter does so where the only or primary DataSource is PostgreSQL, MySQL, MariaDB or SQLite,"
                    + " unless hermes.outbox is false.");
        } else if (connection == null) {
            requireNonNull(settings.transactions()).inCurrent(current -> outbox.add(current, event));
        } else {
            outbox.add(connection, event);
        }
    }

    @Override
    public void listen(Collection<?> targets) {
        listeners.add(targets);
    }

    @Override
    public void stopListening() {
        listeners.stop();
    }

    @Override
    public List<String> troubles() {
        return Stream.of(
                        runtimes.all().stream().flatMap(runtime -> runtime.probe().stream()),
                        listeners.troubles().stream(),
                        Stream.ofNullable(outbox).flatMap(relay -> relay.trouble().stream()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    @Override
    public Backlog backlog() {
        try {
            Outbox.Counts rows = outbox == null ? new Outbox.Counts(0, 0) : outbox.count();
            return new Backlog(async.bytesInMemory(), async.bytesOnDisk(), rows.waiting(), rows.refused());
        } catch (SQLException | IOException e) {
            throw new HermesException("Cannot measure the backlog: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        async.close();
        if (outbox != null) {
            outbox.close();
        }
        if (inbox != null) {
            inbox.close();
        }
    }
}
