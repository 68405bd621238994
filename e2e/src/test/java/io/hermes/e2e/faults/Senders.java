package io.hermes.e2e.faults;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.testkit.Endpoints;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sends signed traffic of every kind, and sends each request again, to the next process, until it is acknowledged. */
final class Senders implements AutoCloseable {
    private static final int SENDERS = 32;
    private static final int BULK = 6;
    private static final int MOST_UNDELIVERED = 20_000;
    private static final HashFunction SIGNATURE = Hashing.hmacSha256(Site.SIGNING_KEY.getBytes(UTF_8));

    final LongAdder unavailable = new LongAdder();

    private final Site site;
    private final Ledger ledger;
    private final List<Thread> threads = new ArrayList<>();
    private final ExecutorService payments = Executors.newCachedThreadPool();
    private volatile boolean stopping;
    private volatile boolean abandoned;

    Senders(Site site, Ledger ledger) {
        this.site = site;
        this.ledger = ledger;
        for (int i = 0; i < SENDERS; i++) {
            int sender = i;
            threads.add(new Thread(() -> send(sender)));
        }
        threads.forEach(Thread::start);
    }

    /** SENDERS divides the number of keys, so each key has one sender, who waits for each answer. */
    private void send(int sender) {
        for (int number = sender; !stopping; number += SENDERS) {
            for (String kind :
                    number % 101 == 0 ? List.of("sick") : List.of("plain", "ordered", "chain", "broker", "gathered")) {
                post("/hooks/one", Ledger.body(kind, number), number);
                ledger.acknowledged(kind, number);
            }
            order(number);
            int[] numbers = IntStream.range(number * BULK, (number + 1) * BULK).toArray();
            post(
                    "/hooks/many",
                    IntStream.of(numbers)
                            .mapToObj(n -> Ledger.body("bulk", n))
                            .collect(Collectors.joining(",", "[", "]")),
                    number);
            IntStream.of(numbers).forEach(n -> ledger.acknowledged("bulk", n));
            site.target.forget();
            eventually().forever().until(() -> stopping || ledger.missing() < MOST_UNDELIVERED);
        }
    }

    /** An order and its payment go to different processes at the same moment. */
    private void order(int number) {
        CompletableFuture<Void> payment = CompletableFuture.runAsync(
                () -> {
                    if (Ledger.isPaid(number)) {
                        post("/hooks/one", Ledger.body("paid", number), number + 1);
                        ledger.acknowledged("paid", number);
                    }
                },
                payments);
        post("/hooks/one", Ledger.body("timeout", number), number);
        ledger.acknowledged("timeout", number);
        payment.join();
    }

    private void post(String path, String body, int first) {
        for (int next = first; !abandoned; next++) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(
                            site.processes.get(next % site.processes.size()).url() + path))
                    .header("Content-Type", "application/json")
                    .header("X-Signature", SIGNATURE.hashString(body, UTF_8).toString())
                    .timeout(Duration.ofSeconds(3))
                    .POST(BodyPublishers.ofString(body))
                    .build();
            try {
                HttpResponse<String> answer = Endpoints.HTTP.send(request, BodyHandlers.ofString());
                if (answer.statusCode() == 200) {
                    return;
                }
                unavailable.increment();
                if (answer.statusCode() != 503
                        || answer.headers().firstValue("Retry-After").isEmpty()) {
                    ledger.broken.add("a sender got " + answer.statusCode() + " " + answer.body());
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
            } catch (IOException | InterruptedException processIsAway) {
                // The next one may be there.
            }
        }
    }

    /** Stops once the requests that have begun are acknowledged. */
    void finish() {
        stopping = true;
        eventually().until(() -> threads.stream().noneMatch(Thread::isAlive));
    }

    @Override
    public void close() {
        stopping = true;
        abandoned = true;
        payments.shutdown();
    }
}
