package io.hermes.runtime.collect.webhook;

import com.google.common.collect.MapMaker;
import io.hermes.runtime.net.Listener;
import io.undertow.UndertowOptions;
import io.undertow.server.DefaultByteBufferPool;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.HttpContinueReadHandler;
import io.undertow.server.protocol.http.HttpOpenListener;
import io.undertow.server.protocol.http.HttpServerConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.xnio.IoUtils;
import org.xnio.OptionMap;
import org.xnio.Options;
import org.xnio.StreamConnection;
import org.xnio.Xnio;
import org.xnio.XnioWorker;
import org.xnio.channels.AcceptingChannel;

/** The socket and threads of the hooks port. Undertow's builder has no place for a {@link PercentMask}. */
final class HookPort implements AutoCloseable {
    private static final int IO_THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    // As Undertow's builder has it: one TLS record.
    private static final int BUFFER_BYTES = 16 * 1024 - 20;

    private final XnioWorker worker;
    private final AcceptingChannel<? extends StreamConnection> socket;

    /** Starts to listen. */
    HookPort(Listener listener, Limits limits, HttpHandler handler) {
        var http = new HttpOpenListener(new DefaultByteBufferPool(true, BUFFER_BYTES, -1, 4), httpOptions(limits));
        // Weak on both sides, since a mask lives as long as its connection holds it.
        Map<StreamConnection, PercentMask> masks =
                new MapMaker().weakKeys().weakValues().makeMap();
        HttpHandler continuing = new HttpContinueReadHandler(handler);
        http.setRootHandler(exchange -> {
            PercentMask mask = masks.get(((HttpServerConnection) exchange.getConnection()).getChannel());
            if (mask != null) {
                mask.restore(exchange);
            }
            continuing.handleRequest(exchange);
        });
        try {
            worker = Xnio.getInstance(HookPort.class.getClassLoader())
                    .createWorker(
                            OptionMap.create(Options.WORKER_NAME, "hooks", Options.WORKER_IO_THREADS, IO_THREADS));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            socket = listener.accept(worker, socketOptions(limits), connection -> {
                masks.put(connection, PercentMask.install(connection));
                http.handleEvent(connection);
            });
        } catch (IOException e) {
            worker.shutdownNow();
            throw new UncheckedIOException(e);
        }
    }

    // Undertow refuses without saying why, so its own limits lie beyond those that get an explanation.
    private static OptionMap httpOptions(Limits limits) {
        return OptionMap.builder()
                .set(UndertowOptions.NO_REQUEST_TIMEOUT, (int) Listener.IDLE.toMillis())
                .set(UndertowOptions.BUFFER_PIPELINED_DATA, true)
                .set(UndertowOptions.MAX_HEADER_SIZE, 2 * Limits.HEADER_BYTES)
                .set(UndertowOptions.MAX_ENTITY_SIZE, -1L)
                .set(UndertowOptions.REQUEST_PARSE_TIMEOUT, (int)
                        limits.patience().toMillis())
                .set(UndertowOptions.DECODE_URL, false)
                .set(UndertowOptions.ALLOW_UNESCAPED_CHARACTERS_IN_URL, true)
                .getMap();
    }

    private static OptionMap socketOptions(Limits limits) {
        return OptionMap.builder()
                .set(Options.WORKER_IO_THREADS, IO_THREADS)
                .set(Options.TCP_NODELAY, true)
                .set(Options.REUSE_ADDRESSES, true)
                .set(Options.BALANCING_TOKENS, 1)
                .set(Options.BALANCING_CONNECTIONS, 2)
                .set(Options.BACKLOG, 4096)
                .set(Options.CONNECTION_HIGH_WATER, 2 * limits.connections())
                .set(Options.CONNECTION_LOW_WATER, 2 * limits.connections())
                .getMap();
    }

    int number() {
        return socket.getLocalAddress(InetSocketAddress.class).getPort();
    }

    @Override
    public void close() {
        IoUtils.safeClose(socket);
        worker.shutdown();
        try {
            if (!worker.awaitTermination(1, TimeUnit.SECONDS)) {
                worker.shutdownNow();
            }
        } catch (InterruptedException e) {
            worker.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}
