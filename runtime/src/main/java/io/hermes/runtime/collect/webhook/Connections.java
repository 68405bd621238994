package io.hermes.runtime.collect.webhook;

import io.undertow.server.ExchangeCompletionListener;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.ServerConnection;
import io.undertow.util.AttachmentKey;
import java.time.Clock;
import java.util.HashSet;
import java.util.Set;
import org.xnio.IoUtils;

/** Counts connections from their first request, so that one too many can be told so, or take a long idle one's place. */
final class Connections {
    private static final AttachmentKey<Counted> COUNTED = AttachmentKey.create(Counted.class);
    private static final long BUSY = Long.MAX_VALUE;

    private final class Counted implements ExchangeCompletionListener {
        private final ServerConnection connection;
        private volatile long idleSince = BUSY;

        Counted(ServerConnection connection) {
            this.connection = connection;
        }

        @Override
        public void exchangeEvent(HttpServerExchange exchange, NextListener next) {
            idleSince = clock.millis();
            next.proceed();
        }
    }

    private final Set<Counted> open = new HashSet<>();
    private final int limit;
    private final Clock clock;

    Connections(int limit, Clock clock) {
        this.limit = limit;
        this.clock = clock;
    }

    boolean admit(HttpServerExchange exchange) {
        ServerConnection connection = exchange.getConnection();
        Counted counted = connection.getAttachment(COUNTED);
        if (counted == null) {
            var added = new Counted(connection);
            if (!add(added)) {
                return false;
            }
            connection.putAttachment(COUNTED, added);
            connection.addCloseListener(closed -> remove(added));
            counted = added;
        }
        counted.idleSince = BUSY;
        exchange.addExchangeCompleteListener(counted);
        return true;
    }

    private synchronized boolean add(Counted counted) {
        if (open.size() >= limit) {
            long longAgo = clock.millis() - Limits.IDLE_WHEN_FULL.toMillis();
            open.stream().filter(other -> other.idleSince <= longAgo).findAny().ifPresent(this::close);
        }
        return open.size() < limit && open.add(counted);
    }

    private void close(Counted idle) {
        open.remove(idle);
        idle.connection.getIoThread().execute(() -> IoUtils.safeClose(idle.connection));
    }

    private synchronized void remove(Counted counted) {
        open.remove(counted);
    }
}
