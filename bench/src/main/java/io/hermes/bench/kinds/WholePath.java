package io.hermes.bench.kinds;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.hermes.bench.Cleanup;
import io.hermes.bench.Workspace;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Flows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Times a kind in the built distribution, with every event stored in PostgreSQL. */
final class WholePath {
    private static final int FILES = 1000;
    private static final int TICKS = 40;

    private final Path folder = Workspace.fresh("kinds");
    private final Path manifests = Files.createDirectory(folder.resolve("manifests"));
    private final Postgres postgres = Cleanup.atExit(new Postgres(Map.of("fsync", "on", "max_wal_size", "4GB")));
    private final HermesProcess hermes;
    private int runs;

    WholePath() throws IOException {
        apply(Yaml.collector("idle", Flows.WEBHOOK));
        hermes = new HermesProcess(manifests, folder.resolve("data"), "--database", postgres.newDatabase())
                .env("JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", ""))
                .start();
    }

    /** Events a second from one topic, through the store, to another. */
    double relay(Kind kind, Size size) throws Exception {
        String from = kind.broker().newTopic();
        var unused = new Adapters(kind, size).bareSend(from);
        String executor = kind.executor().apply(kind.broker().newTopic());
        return rate(
                "succeeded",
                size.count,
                kind.broker().secret() + flow(kind.collector().apply(from), executor));
    }

    /** Lines a second into the store. */
    double lines(Size size) throws IOException {
        return rate("unmatched", size.count, unrouted(folderOfLines(size), "mode: Lines"));
    }

    /** Lines a second through the store, to a kind that has no collector. */
    double linesTo(String executor, Size size) throws IOException {
        return rate(
                "succeeded",
                size.count,
                flow("file: {directory: '" + folderOfLines(size) + "', mode: Lines}", executor));
    }

    private Path folderOfLines(Size size) throws IOException {
        Path watched = Files.createDirectory(folder.resolve("lines" + ++runs));
        Files.write(watched.resolve("events.jsonl"), Collections.nCopies(size.count, size.json));
        return watched;
    }

    /** Files a second into the store. */
    double files(Size size) throws IOException {
        Path watched = Files.createDirectory(folder.resolve("files" + ++runs));
        int count = Math.min(FILES, size.count);
        for (int i = 0; i < count; i++) {
            Files.writeString(watched.resolve(i + ".json"), size.json);
        }
        return rate("unmatched", count, unrouted(watched, "settle: 0s"));
    }

    /** The median of the milliseconds from a timer's instant to its arrival at an HTTP target. */
    double lateness(Size size) throws IOException {
        List<Double> late = new CopyOnWriteArrayList<>();
        try (Target target = new Target()) {
            target.answer(request -> {
                late.add(Duration.between(Instant.parse(request.eventId()), Instant.now())
                                .toNanos()
                        / 1e6);
                return Target.Answer.of(200);
            });
            apply(flow("timer: {every: 50ms, payload: " + size.json + "}", Flows.http(target)));
            eventually().until(() -> late.size() >= TICKS);
            return KindsBench.median(List.copyOf(late));
        }
    }

    private String unrouted(Path watched, String fields) {
        return Yaml.collector("in" + runs, "file: {directory: '" + watched + "', " + fields + "}, onUnmatched: Quiet");
    }

    private String flow(String collector, String executor) {
        return Flows.flow("flow" + ++runs, collector, executor, "");
    }

    /** The clock starts when the first events are stored, so that reloading and connecting do not count. */
    private double rate(String status, int count, String yaml) throws IOException {
        long before = hermes.count(status);
        apply(yaml);
        eventually().until(() -> hermes.count(status) > before || hermes.count("pending") > 0);
        long start = System.nanoTime();
        long first = hermes.count(status);
        hermes.awaitCount(status, before + count);
        return Adapters.rate(before + count - first, start);
    }

    private void apply(String yaml) throws IOException {
        Files.move(Files.writeString(folder.resolve("draft"), yaml), manifests.resolve("kinds.yaml"), ATOMIC_MOVE);
    }
}
