package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Sends numbered bodies at a steady pace, each once, and remembers which were acknowledged. */
final class Load implements AutoCloseable {
    private static final int MOST = 10_000;

    /** Returns normally only if all the bodies were acknowledged. */
    interface Sender {
        void send(List<String> bodies) throws Exception;
    }

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private int next;

    Load(String name, int atOnce, Sender sender) {
        this(name, atOnce, Duration.ofMillis(40), sender);
    }

    Load(String name, int atOnce, Duration pause, Sender sender) {
        var unused = thread.scheduleWithFixedDelay(
                () -> send(name, atOnce, sender), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void send(String name, int atOnce, Sender sender) {
        List<String> bodies = IntStream.range(next, next + atOnce)
                .mapToObj(n -> "{\"from\":\"" + name + "\",\"n\":" + n + "}")
                .toList();
        next += atOnce;
        try {
            if (acknowledged.size() < MOST) {
                sender.send(bodies);
                acknowledged.addAll(bodies);
            }
        } catch (Exception refused) {
            // Nothing was promised for these.
        }
    }

    /** Waits until the load has been flowing for a while since now. */
    Runnable more() {
        int before = acknowledged.size();
        return () -> eventually().until(() -> acknowledged.size() >= Math.min(before + 20, MOST));
    }

    Set<String> soFar() {
        return Set.copyOf(acknowledged);
    }

    /** Stops, and gives what must arrive. */
    Set<String> finish() {
        close();
        eventually().until(thread::isTerminated);
        return acknowledged;
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
