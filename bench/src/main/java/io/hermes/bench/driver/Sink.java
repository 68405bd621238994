package io.hermes.bench.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hermes.bench.Job;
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
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** The target. A path is the number of an action, and /hang is never answered. */
final class Sink {
    private static final byte[] OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII);
    private static final byte[] AWAY =
            "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII);
    private static final int NOBODY = -1;
    private static final int PATH = "POST /".length();

    private record Answer(long due, SocketChannel channel, int awaitedBy) {}

    private final ByteBuffer ok = ByteBuffer.allocateDirect(OK.length).put(OK);
    private final Queue<Answer> delayed = new ArrayDeque<>();
    private final ServerSocketChannel server = ServerSocketChannel.open();
    private final Selector selector;
    private final Ledger ledger;
    private final Job job;
    private final Timings gaps;
    private final Map<Integer, Long> answeredAt = new HashMap<>();
    private final long delayNanos;
    private boolean away;

    Sink(Selector selector, Ledger ledger, Job job, Timings gaps) throws IOException {
        this.selector = selector;
        this.ledger = ledger;
        this.job = job;
        this.gaps = gaps;
        this.delayNanos = job.targetMillis() * 1_000_000L;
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
            int event = Webhooks.number(request, wire.body());
            int action = Wire.number(request, PATH);
            ledger.arrive(event, action, now);
            int sequence = job.keys() == 1 ? 0 : event;
            Long before = answeredAt.isEmpty() ? null : answeredAt.remove(sequence);
            if (before != null) {
                gaps.add(now - before);
            }
            boolean awaited = job.keys() == 1 || action % job.chain() < job.chain() - 1;
            delayed.add(new Answer(now + delayNanos, channel, awaited ? sequence : NOBODY));
            answerDue(now);
        }
        wire.next();
    }

    void answerDue(long now) throws IOException {
        while (!delayed.isEmpty() && delayed.element().due() - now <= 0) {
            Answer next = delayed.remove();
            if (next.awaitedBy() != NOBODY) {
                answeredAt.put(next.awaitedBy(), System.nanoTime());
            }
            answer(next.channel(), ok.clear());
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
