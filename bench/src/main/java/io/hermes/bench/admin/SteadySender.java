package io.hermes.bench.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Posts webhooks at a fixed rate. Each is timed from when it was due, so a stall counts against all that it delays. */
final class SteadySender implements AutoCloseable {
    private static final int CONNECTIONS = 16;

    private final ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    private final Recorder micros = new Recorder(3);
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();

    SteadySender(URI hook, int rate) {
        System.setProperty("http.maxConnections", Integer.toString(CONNECTIONS));
        long start = System.nanoTime();
        for (int i = 0; i < CONNECTIONS; i++) {
            threads.execute(() -> {
                while (!threads.isShutdown()) {
                    long n = sent.incrementAndGet();
                    long due = start + n * 1_000_000_000L / rate;
                    LockSupport.parkNanos(due - System.nanoTime());
                    post(hook, n);
                    micros.recordValue(Math.max(0, System.nanoTime() - due) / 1000);
                }
            });
        }
    }

    private void post(URI hook, long n) {
        try {
            var request = (HttpURLConnection) hook.toURL().openConnection();
            request.setDoOutput(true);
            request.getOutputStream()
                    .write(("{\"id\": \"new-" + n + "\", \"type\": \"team" + n % 4 + ".new\"}").getBytes(UTF_8));
            try (InputStream answer = request.getInputStream()) {
                if (!new String(answer.readAllBytes(), UTF_8).contains("accepted")) {
                    failed.incrementAndGet();
                }
            }
        } catch (IOException e) {
            failed.incrementAndGet();
        }
    }

    /** Prints how answers went since the last call. */
    void report(String phase) {
        Histogram lap = micros.getIntervalHistogram();
        System.out.printf(
                Locale.ROOT,
                "Intake %s: %d answers, p50 %.1f ms, p99 %.1f ms, max %.1f ms, %d not accepted%n",
                phase,
                lap.getTotalCount(),
                lap.getValueAtPercentile(50) / 1e3,
                lap.getValueAtPercentile(99) / 1e3,
                lap.getMaxValue() / 1e3,
                failed.getAndSet(0));
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
