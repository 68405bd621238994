package io.hermes.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A TCP proxy to a port, by default on loopback, which plays a bad network. */
public final class Link implements AutoCloseable {
    /** Opens the connection to the server. */
    public interface Dialer {
        Socket connect(int port) throws IOException;
    }

    private final ServerSocket listener;
    private final Dialer dialer;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Predicate<String>> answerToLose = new AtomicReference<>();
    private final Duration distance;
    private volatile int serverPort;
    private boolean frozen;

    public Link(int serverPort) throws IOException {
        this(serverPort, Duration.ZERO);
    }

    /** Holds each of the server's bytes for this long, which is what a round trip then takes. */
    public Link(int serverPort, Duration distance) throws IOException {
        this(
                new ServerSocket(0, 128, InetAddress.getLoopbackAddress()),
                port -> new Socket(InetAddress.getLoopbackAddress(), port),
                serverPort,
                distance);
    }

    /** With TLS on both sides, it sees the answers in the clear. */
    public Link(ServerSocket listener, Dialer dialer, int serverPort, Duration distance) {
        this.listener = listener;
        this.dialer = dialer;
        this.serverPort = serverPort;
        this.distance = distance;
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Sends new connections to another port, as a failover does. */
    public void pointAt(int port) {
        serverPort = port;
    }

    /** Holds all bytes back until {@link #thaw}. */
    public synchronized void freeze() {
        frozen = true;
    }

    public synchronized void thaw() {
        frozen = false;
        notifyAll();
    }

    /** Closes the connections that are open now. */
    public void cut() {
        sockets.forEach(this::drop);
    }

    /** Leaves the connections that are open now half open: their bytes vanish, and nobody is told. */
    public void silence() {
        silenced.addAll(sockets);
    }

    /** Cuts a connection, once, in place of passing on the server's bytes that match. */
    public void loseAnswer(Predicate<String> answer) {
        answerToLose.set(answer);
    }

    private void accept() {
        while (!listener.isClosed()) {
            Socket client;
            try {
                client = listener.accept();
            } catch (IOException closed) {
                return;
            }
            sockets.add(client);
            try {
                Socket server = dialer.connect(serverPort);
                sockets.add(server);
                threads.execute(() -> copy(client, server, false));
                threads.execute(() -> copy(server, client, true));
            } catch (IOException refused) {
                drop(client);
            }
        }
    }

    private void copy(Socket from, Socket to, boolean answers) {
        byte[] buffer = new byte[65_536];
        // Reading goes on meanwhile, or bytes that follow closely would wait twice.
        ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
        try {
            to.setTcpNoDelay(true);
            for (int read; (read = from.getInputStream().read(buffer)) > 0; ) {
                awaitThaw();
                if (answers && loses(buffer, read)) {
                    break;
                }
                if (silenced.contains(from)) {
                    continue;
                }
                if (answers && !distance.isZero()) {
                    byte[] held = Arrays.copyOf(buffer, read);
                    var unused = later.schedule(() -> write(to, held), distance.toNanos(), NANOSECONDS);
                } else {
                    to.getOutputStream().write(buffer, 0, read);
                }
            }
        } catch (IOException | InterruptedException broken) {
            // A broken link is what this class is for.
        }
        if (!silenced.contains(from)) {
            var unused = later.schedule(() -> drop(to), distance.toNanos(), NANOSECONDS);
        }
        later.shutdown();
        drop(from);
    }

    private void write(Socket to, byte[] bytes) {
        try {
            to.getOutputStream().write(bytes);
        } catch (IOException broken) {
            drop(to);
        }
    }

    private boolean loses(byte[] buffer, int length) {
        Predicate<String> answer = answerToLose.get();
        return answer != null
                && answer.test(new String(buffer, 0, length, ISO_8859_1))
                && answerToLose.compareAndSet(answer, null);
    }

    private synchronized void awaitThaw() throws InterruptedException {
        while (frozen) {
            wait();
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // Closed is all that was wanted.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdownNow();
    }
}
