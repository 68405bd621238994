package io.hermes.bench.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;

/** Times searches for an order that only one of the oldest events has, and the intake beside them. */
final class TextSearch {
    private static final int INTAKE_RATE = 1000;
    private static final long SETTLE_MILLIS = 10_000;

    private TextSearch() {}

    /** The first search runs alone and on cold code, and also tells its processor time. */
    static void measure(HermesProcess hermes, ProcessHandle postgres) throws InterruptedException {
        double runtimeBefore = processorSeconds(hermes.process().toHandle());
        double postgresBefore = processorSeconds(postgres);
        time(hermes, "contains=" + FilledRuntime.KNOWN_ORDER);
        System.out.printf(
                Locale.ROOT,
                "Processor time: %.1f s in the runtime, %.1f s in PostgreSQL%n",
                processorSeconds(hermes.process().toHandle()) - runtimeBefore,
                processorSeconds(postgres) - postgresBefore);

        try (var sender = new SteadySender(URI.create(hermes.url() + "/hooks/in"), INTAKE_RATE)) {
            Thread.sleep(2 * SETTLE_MILLIS);
            sender.report("warming up");
            Thread.sleep(SETTLE_MILLIS);
            sender.report("before the searches");
            time(hermes, "contains=" + FilledRuntime.KNOWN_ORDER);
            sender.report("during the search by text");
            time(
                    hermes,
                    "field=" + URLEncoder.encode("$.payload.order", UTF_8) + "&value=" + FilledRuntime.KNOWN_ORDER);
            sender.report("during the search by field");
        }
    }

    /** Follows the cursors to the end, as the console and the command do. */
    private static void time(Endpoints hermes, String filter) {
        long start = System.nanoTime();
        long first = 0;
        long longest = 0;
        int requests = 0;
        int hits = 0;
        for (String cursor = ""; cursor != null; requests++) {
            long asked = System.nanoTime();
            JsonNode page = hermes.api("/events?" + filter + "&cursor=" + cursor);
            long took = System.nanoTime() - asked;
            first = requests == 0 ? took : first;
            longest = Math.max(longest, took);
            hits += page.required("items").size();
            cursor = page.path("next").textValue();
        }
        if (hits != 1) {
            throw new IllegalStateException(filter + " found " + hits + " events, and one has that order");
        }
        System.out.printf(
                Locale.ROOT,
                "Search %s: first answer after %.2f s, longest wait %.2f s, done after %.1f s and %d requests%n",
                filter,
                first / 1e9,
                longest / 1e9,
                (System.nanoTime() - start) / 1e9,
                requests);
    }

    private static double processorSeconds(ProcessHandle process) {
        return Stream.concat(Stream.of(process), process.descendants())
                        .flatMap(each -> each.info().totalCpuDuration().stream())
                        .mapToLong(Duration::toMillis)
                        .sum()
                / 1e3;
    }
}
