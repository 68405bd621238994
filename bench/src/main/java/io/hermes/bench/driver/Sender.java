package io.hermes.bench.driver;

import io.hermes.bench.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;

/** Posts webhooks over a fixed number of connections, one request at a time on each. */
final class Sender {
    private final Queue<Connection> idle = new ArrayDeque<>();
    private final Selector selector;
    private final Job job;
    private final Ledger ledger;
    private final Webhooks webhooks;
    private final Timings answers;
    private final SplittableRandom random = new SplittableRandom(1);
    private Load load = Load.NONE;
    private long nextDue;
    private boolean behind;

    Sender(Selector selector, Job job, String path, Ledger ledger, Timings answers) throws IOException {
        this.answers = answers;
        this.selector = selector;
        this.job = job;
        this.ledger = ledger;
        this.webhooks = new Webhooks(job, path);
    }

    void connect(List<Integer> ports) throws IOException {
        for (int i = 0; i < job.connections(); i++) {
            idle.add(new Connection(ports.get(i % ports.size())));
        }
    }

    void apply(Load next) {
        load = next;
        nextDue = System.nanoTime();
    }

    void sendDue(long now) throws IOException {
        Ledger.Counts counts = ledger.counts();
        long room = load.until() - counts.sent();
        if (job.window() > 0 && job.backlog() == 0) {
            room = Math.min(room, job.window() - counts.undelivered());
        }
        boolean paced = load.rate() > 0;
        for (; room > 0 && (!paced || nextDue - now <= 0); room--) {
            if (idle.isEmpty()) {
                behind = true;
                return;
            }
            // An event that had to wait for a connection is timed from when it was due, or a stall would hide itself.
            long at = paced && behind ? nextDue : System.nanoTime();
            // Any earlier event may come again. The newest are left out, as they may still be on their way.
            int answered = (int) counts.accepted() - job.connections();
            boolean again = answered > 0 && random.nextInt(100) < job.duplicatePercent();
            idle.remove().send(again ? random.nextInt(answered) : ledger.send(at), again, at);
            nextDue += paced ? 1_000_000_000L / load.rate() : 0;
        }
        behind = false;
    }

    private final class Connection implements Driver.Ready {
        private static final int STATUS = "HTTP/1.1 ".length();

        private final ByteBuffer[] out = {ByteBuffer.allocateDirect(512), ByteBuffer.allocateDirect(0)};
        private final Wire wire = new Wire();
        private final int port;
        private final SocketChannel channel;
        private final SelectionKey key;
        private int event;
        private boolean again;
        private long sentAt;
        private boolean hanging;

        Connection(int port) throws IOException {
            this.port = port;
            channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .setOption(StandardSocketOptions.TCP_NODELAY, true);
            key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void send(int next, boolean duplicate, long at) throws IOException {
            again = duplicate;
            sentAt = at;
            event = next;
            hanging = load.hanging();
            out[1] = webhooks.write(event, hanging, out[0]);
            try {
                write();
            } catch (IOException closed) {
                replace();
            }
        }

        private void write() throws IOException {
            channel.write(out);
            key.interestOps(SelectionKey.OP_READ | (out[1].hasRemaining() ? SelectionKey.OP_WRITE : 0));
        }

        @Override
        public void ready(SelectionKey ready) throws IOException {
            try {
                if (ready.isWritable()) {
                    write();
                }
                if (ready.isReadable() && wire.read(channel)) {
                    answered(Wire.number(wire.bytes(), STATUS));
                }
            } catch (IOException closed) {
                replace();
            }
        }

        private void answered(int status) {
            answers.add(System.nanoTime() - sentAt);
            if (status != 200) {
                ledger.refuse();
            } else if (!again) {
                ledger.accept(event, !hanging);
            }
            wire.next();
            idle.add(this);
        }

        private void replace() throws IOException {
            if (!idle.remove(this)) {
                ledger.refuse();
            }
            channel.close();
            idle.add(new Connection(port));
        }
    }
}
