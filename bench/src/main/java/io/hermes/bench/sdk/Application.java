package io.hermes.bench.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.bench.Job;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An application on the SDK, in a JVM of its own so that its memory can be told. It answers each line with one. */
public final class Application {
    /** Send for so many seconds, or listen for so many events. A rate of 0 is flat out. */
    record Command(int rate, int seconds, long listenFor) {
        static Command send(int rate, int seconds) {
            return new Command(rate, seconds, 0);
        }

        static Command listen(long events) {
            return new Command(0, 0, events);
        }
    }

    /** The events that Hermes stored or the listener took. */
    record Report(long events, long failed, double seconds) {}

    /** About 1 KB as JSON. {@code sentAt} is when it was due, in milliseconds since the epoch. */
    record Order(long sentAt, int seq, String region, int amount, List<Item> items) {}

    record Item(String sku, String name, int quantity, int cents) {}

    private final Random random = new Random(1);
    private final List<List<Item>> baskets =
            Stream.generate(this::basket).limit(256).toList();
    private final Semaphore taken = new Semaphore(0);
    private final String url;
    private final Job job;
    private final List<String> regions;
    private final List<HermesAgent> agents;
    private int seq;

    private Application(String url, Job job) {
        this.url = url;
        this.job = job;
        regions = IntStream.range(0, job.routes())
                .mapToObj(region -> String.format(Locale.ROOT, "r%05d", region))
                .toList();
        agents = Stream.generate(this::agent).limit(job.agents()).toList();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        ObjectMapper json = new ObjectMapper();
        Application application = new Application(arguments[0], json.readValue(arguments[1], Job.class));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Command command = json.readValue(line, Command.class);
            Report report = command.listenFor() > 0 ? application.listen(command) : application.send(command);
            System.out.println(json.writeValueAsString(report));
        }
    }

    private HermesAgent agent() {
        return HermesAgent.builder()
                .endpoints(url)
                .token(Job.SECRET)
                .batchSize(job.batchSize())
                .build();
    }

    private List<Item> basket() {
        return IntStream.range(0, 13)
                .mapToObj(i -> new Item(
                        Long.toHexString(random.nextLong()),
                        "Article " + random.nextInt(100_000),
                        random.nextInt(1, 10),
                        random.nextInt(100_000)))
                .toList();
    }

    private Report send(Command command) throws InterruptedException {
        int window = command.rate() == 0 && job.window() > 0 ? job.window() : Integer.MAX_VALUE;
        Semaphore unanswered = new Semaphore(window);
        LongAdder stored = new LongAdder();
        long start = System.nanoTime();
        long startMillis = System.currentTimeMillis();
        long sent = 0;
        for (; System.nanoTime() - start < command.seconds() * 1_000_000_000L; sent++, seq++) {
            unanswered.acquire();
            long due = command.rate() == 0 ? System.nanoTime() : start + sent * 1_000_000_000L / command.rate();
            while (due - System.nanoTime() > 0) {
                LockSupport.parkNanos(1_000_000);
            }
            var order = new Order(
                    startMillis + (due - start) / 1_000_000,
                    seq,
                    regions.get(seq % regions.size()),
                    7250,
                    baskets.get(seq % baskets.size()));
            HermesEvent event = HermesEvent.of("order.paid", order);
            var unused = agents.get(seq % agents.size())
                    .sendAsync(job.keys() == 0 ? event : event.withKey("account-" + seq % job.keys()))
                    .thenAccept(result -> {
                        stored.add(result.isSuccess() ? 1 : 0);
                        unanswered.release();
                    });
        }
        unanswered.acquire(window);
        return new Report(stored.sum(), sent - stored.sum(), since(start));
    }

    private Report listen(Command command) throws InterruptedException {
        try (HermesAgent agent = agent()) {
            long start = System.nanoTime();
            agent.listen(job.listener().equals("batches") ? new Batches() : new Singles());
            taken.acquire(Math.toIntExact(command.listenFor()));
            return new Report(command.listenFor(), 0, since(start));
        }
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    final class Batches {
        @HermesListener(queue = "target-0", batch = true, concurrency = 2)
        void take(List<Order> orders) {
            taken.release(orders.size());
        }
    }

    final class Singles {
        @HermesListener(queue = "target-0", concurrency = 64)
        void take(Order order) {
            taken.release();
        }
    }
}
