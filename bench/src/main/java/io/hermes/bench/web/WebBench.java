package io.hermes.bench.web;

import io.hermes.rules.event.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code bench/run web}: times each kind of webhook, and each executor but the brokers, with no store between. */
public final class WebBench {
    private static final long NANOS_PER_RUN = 600_000_000;

    private WebBench() {}

    /** One kind on one size. Each run of its step gives the number of events that it handled. */
    record Case(String kind, int size, Callable<Integer> step) {}

    public static void main(String[] arguments) throws Exception {
        try (var deliveries = new Deliveries()) {
            List<Case> cases = new ArrayList<>();
            for (int size : List.of(1_000, 100_000)) {
                cases.addAll(Readings.cases(order(size), size));
                cases.addAll(Formats.cases(order(size), size));
                cases.addAll(Schemes.cases(order(size), size));
                cases.addAll(deliveries.cases(order(size), size));
            }
            cases.removeIf(one -> arguments.length > 0
                    && !List.of(arguments).contains(one.kind())
                    && !List.of(arguments).contains(one.kind().replaceFirst("^(format|scheme)-.*", "$1s")));
            for (Case warmUp : cases) {
                var unused = rate(warmUp);
            }
            for (Case one : cases) {
                double rate = rate(one);
                System.out.printf(
                        Locale.ROOT,
                        "%-24s %,8d B %,10.0f a second %,10.1f us each%n",
                        one.kind(),
                        one.size(),
                        rate,
                        1e6 / rate);
            }
        }
    }

    private static double rate(Case one) throws Exception {
        long start = System.nanoTime();
        long events = 0;
        while (System.nanoTime() - start < NANOS_PER_RUN) {
            events += one.step().call();
        }
        return events * 1e9 / (System.nanoTime() - start);
    }

    /** JSON of about this many bytes. */
    private static byte[] order(int size) {
        List<Object> items = new ArrayList<>();
        while (items.size() < size / 100) {
            items.add(Map.of(
                    "sku",
                    "sku-" + items.size(),
                    "count",
                    2,
                    "note",
                    "a line of an order, as long as such lines tend to be in a shop"));
        }
        return Json.write(Map.of("id", "evt_1", "type", "order.paid", "items", items));
    }
}
