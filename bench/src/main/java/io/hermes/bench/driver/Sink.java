package io.hermes.bench.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** The target. A path is the number of an action, and /hang is never answered. */
final class Sink {
    private static final byte[] OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII);
    private static final byte[] AWAY =
            "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII);
    private static final int PATH = "POST /".length();

    private record Answer(long due, SocketChannel channel) {}

    private final ByteBuffer ok = ByteBuffer.allocateDirect(OK.length).put(OK);
    private final Queue<Answer> delayed = new ArrayDeque<>();
    private final ServerSocketChannel server = ServerSocketChannel.open();
    private final Selector selector;
    private final Ledger ledger;
    private final long delayNanos;
    private boolean away;

    Sink(Selector selector, Ledger ledger, int delayMillis) throws IOException {
        this.selector = selector;
        this.ledger = ledger;
        this.delayNanos = delayMillis * 1_000_000L;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2048);
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, (Driver.Ready) key -> accept());
    }

    String url() {
        return "http://127.0.0.1:" + server.socket().getLocalPort();
    }

    void away(boolean now) {
        away = now;
    }

    private void accept() throws IOException {
        for (SocketChannel next = server.accept(); next != null; next = server.accept()) {
            SocketChannel channel = next.setOption(StandardSocketOptions.TCP_NODELAY, true);
            Wire wire = new Wire();
            channel.configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ, (Driver.Ready) key -> read(channel, wire));
        }
    }

    private void read(SocketChannel channel, Wire wire) throws IOException {
        try {
            if (!wire.read(channel)) {
                return;
            }
        } catch (IOException closed) {
            channel.close();
            return;
        }
        byte[] request = wire.bytes();
        if (away) {
            answer(channel, ByteBuffer.wrap(AWAY));
        } else if (request[PATH] != 'h') {
            long now = System.nanoTime();
            ledger.arrive(Webhooks.number(request, wire.body()), Wire.number(request, PATH), now);
            delayed.add(new Answer(now + delayNanos, channel));
            answerDue(now);
        }
        wire.next();
    }

    void answerDue(long now) throws IOException {
        while (!delayed.isEmpty() && delayed.element().due() - now <= 0) {
            answer(delayed.remove().channel(), ok.clear());
        }
    }

    private static void answer(SocketChannel channel, ByteBuffer answer) throws IOException {
        try {
            channel.write(answer);
        } catch (IOException closed) {
            channel.close();
        }
    }
}
