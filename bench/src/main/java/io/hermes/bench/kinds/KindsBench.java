package io.hermes.bench.kinds;

import com.google.common.math.Quantiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Secrets;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.SqlTables;
import io.hermes.testkit.brokers.Sqs;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code bench/run kinds [KIND…]}: times the brokers, tables, files and timers on small and large messages. */
public final class KindsBench {
    static final List<String> KINDS =
            List.of("kafka", "rocketmq", "list", "stream", "amqp", "nats", "mqtt", "sqs", "sql", "file", "timer");

    private static final int RUNS = 3;

    private KindsBench() {}

    public static void main(String[] arguments) throws Exception {
        var whole = new WholePath();
        for (String label : arguments.length == 0 ? KINDS : List.of(arguments)) {
            switch (label) {
                case "sql" -> tables(whole);
                case "file" -> files(whole);
                case "timer" -> timer(whole);
                default -> broker(Kind.start(label), whole);
            }
        }
    }

    private static void broker(Kind kind, WholePath whole) throws Exception {
        try (var broker = kind.broker()) {
            for (Size size : Size.values()) {
                var adapters = new Adapters(kind, size);
                List<List<Double>> runs = new ArrayList<>();
                for (int run = 0; run <= RUNS; run++) {
                    String topic = broker.newTopic();
                    String executed = broker.newTopic();
                    runs.add(List.of(
                            adapters.bareSend(topic),
                            adapters.execute(executed),
                            // Reading an SQS queue empties it.
                            adapters.bareRead(broker instanceof Sqs ? executed : topic),
                            adapters.collect(topic)));
                }
                List<String> columns = List.of("bare send", "executor", "bare read", "collector");
                for (int i = 0; i < columns.size(); i++) {
                    int column = i;
                    List<Double> warm =
                            runs.stream().skip(1).map(run -> run.get(column)).toList();
                    print(kind.label(), size, columns.get(i), median(warm), "a second");
                }
                print(kind.label(), size, "relay", warm(() -> whole.relay(kind, size)), "a second");
            }
        }
    }

    private static void tables(WholePath whole) throws Exception {
        try (var tables = new SqlTables(Map.of("fsync", "on", "max_wal_size", "4GB"))) {
            Secrets secrets = Manifests.parse("secret", tables.secret()).secrets();
            for (Size size : Size.values()) {
                List<Double> bare = new ArrayList<>();
                List<Double> executor = new ArrayList<>();
                for (int run = 0; run <= RUNS; run++) {
                    bare.add(bareInsert(tables, size));
                    executor.add(Adapters.execute(tables.plainExecutor(tables.newTopic()), secrets, size));
                }
                print("sql", size, "bare send", median(bare.subList(1, RUNS + 1)), "a second");
                print("sql", size, "executor", median(executor.subList(1, RUNS + 1)), "a second");
                print(
                        "sql",
                        size,
                        "relay",
                        warm(() -> whole.linesTo(tables.plainExecutor(tables.newTopic()), size)),
                        "a second");
            }
        }
    }

    private static double bareInsert(SqlTables tables, Size size) throws SQLException {
        String table = tables.newTopic();
        var batch = Collections.nCopies(Adapters.BATCH, Published.of(size.json));
        long start = System.nanoTime();
        for (int sent = 0; sent < size.count; sent += batch.size()) {
            tables.publish(table, batch);
        }
        return Adapters.rate(size.count, start);
    }

    private static void files(WholePath whole) throws Exception {
        for (Size size : Size.values()) {
            print("file", size, "Lines", warm(() -> whole.lines(size)), "a second");
            print("file", size, "File", warm(() -> whole.files(size)), "a second");
        }
    }

    private static void timer(WholePath whole) throws Exception {
        for (Size size : Size.values()) {
            print("timer", size, "late by", whole.lateness(size), "ms");
        }
    }

    private static double warm(Callable<Double> run) throws Exception {
        var unused = run.call();
        return run.call();
    }

    static double median(List<Double> values) {
        return Quantiles.median().compute(values);
    }

    private static void print(String kind, Size size, String what, double value, String unit) {
        System.out.printf(Locale.ROOT, "%-9s %-7s %-10s %,11.1f %s%n", kind, size.label, what, value, unit);
    }
}
