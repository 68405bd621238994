package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Flows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three processes share a database and a folder. They are killed, files rotate, and they start again. */
class ThreeProcessesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static final Target target = new Target();
    private static final List<HermesProcess> processes = new ArrayList<>();
    private static final List<String> lines = new ArrayList<>();
    private static LocalDate lastRun;
    private static Instant restarted;

    @TempDir
    static Path folder;

    @BeforeAll
    static void runKillAndRestart() throws Exception {
        Path watched = Files.createDirectory(folder.resolve("watched"));
        Path manifests = Files.writeString(
                folder.resolve("hermes.yaml"),
                flow("tick", "timer: {every: 500ms, catchUp: All}")
                        + flow("nightly", "timer: {schedule: '30 2 * * *', timeZone: Europe/Berlin, catchUp: All}")
                        + flow("lines", "file: {directory: '%s', glob: '*.log', mode: Lines}".formatted(watched))
                        + flow("files", "file: {directory: '%s', glob: 'drop*', settle: 200ms}".formatted(watched)));
        String database = Postgres.shared().newDatabase();
        for (int i = 0; i < 3; i++) {
            processes.add(new HermesProcess(manifests, folder.resolve("data" + i), "--database", database));
        }
        startAll();
        Files.writeString(watched.resolve("drop"), "first");
        appendLines(watched);
        awaitEvents("files", 1);
        awaitEvents("lines", lines.size());
        Files.move(watched.resolve("app.log"), watched.resolve("app.log.1"));
        appendLines(watched);
        awaitEvents("lines", lines.size());
        awaitEvents("tick", 3);

        processes.forEach(HermesProcess::kill);
        appendLines(watched);
        Files.move(watched.resolve("app.log"), watched.resolve("app.log.2"));
        appendLines(watched);
        Files.move(watched.resolve("drop"), watched.resolve("drop.1"));
        Files.writeString(watched.resolve("drop"), "second");
        Files.writeString(watched.resolve("drop.json"), "{broken");
        pretendTheNightlyTimerLastRanLongAgo(database);
        startAll();
        restarted = Instant.now();
    }

    @AfterAll
    static void stop() {
        processes.forEach(HermesProcess::close);
        target.close();
    }

    @Test
    void aTimerFiresOnceForEachInstantAcrossTheRestart() {
        eventually().untilAsserted(() -> {
            List<Instant> fired = instants("tick");
            assertThat(fired.get(fired.size() - 1)).isAfter(restarted.plusSeconds(1));
            assertThat(fired)
                    .isEqualTo(Stream.iterate(fired.get(0), at -> at.plus(Duration.ofMillis(500)))
                            .limit(fired.size())
                            .toList());
        });
    }

    @Test
    void aNightlyTimerFiresOnceEachNightAcrossBothClockChanges() {
        // Tonight's may be due as well, and they arrive in any order, so a count does not tell that these are in.
        var missed = lastRun.plusDays(1).datesUntil(lastRun.plusDays(400)).toList();
        eventually()
                .untilAsserted(() ->
                        assertThat(nights()).map(ZonedDateTime::toLocalDate).containsAll(missed));

        var nights = nights();
        assertThat(nights).map(ZonedDateTime::toLocalDate).doesNotHaveDuplicates();
        assertThat(nights).map(night -> night.toLocalTime().toString()).containsOnly("02:30", "03:00");
    }

    @Test
    void eachLineAndEachFileIsReadOnceAcrossRotationAndRestart() {
        awaitEvents("lines", lines.size());
        awaitEvents("files", 2);

        assertThat(events("lines")).map(Request::text).containsExactlyInAnyOrderElementsOf(lines);
        assertThat(events("files")).map(Request::text).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void aFileThatDoesNotParseIsKeptOnce() {
        awaitEvents("files", 2);

        processes.get(0).awaitCount("undecodable", 1);
    }

    private static String flow(String name, String collector) {
        return Flows.flow(name, collector, Flows.http(target), "");
    }

    private static void startAll() {
        processes.forEach(HermesProcess::launch);
        processes.forEach(HermesProcess::awaitReady);
    }

    private static void appendLines(Path watched) throws IOException {
        List<String> more = IntStream.range(lines.size(), lines.size() + 50)
                .mapToObj(n -> "line " + n)
                .toList();
        Files.write(watched.resolve("app.log"), more, CREATE, APPEND);
        lines.addAll(more);
    }

    private static void pretendTheNightlyTimerLastRanLongAgo(String database) throws SQLException {
        lastRun = LocalDate.now(BERLIN).minusDays(400);
        try (var connection = DriverManager.getConnection(database);
                var update = connection.prepareStatement(
                        "UPDATE hermes_cursors SET value = regexp_replace(value, '^\\S+', ?) WHERE collector = 'nightly'")) {
            update.setString(1, lastRun.atTime(12, 0).atZone(BERLIN).toInstant().toString());
            assertThat(update.executeUpdate()).isOne();
        }
    }

    private static void awaitEvents(String collector, int count) {
        eventually().alias(collector).until(() -> events(collector).size(), found -> found >= count);
    }

    /** One request for each stored event: a delivery that the kill cut short is sent again, with the same key. */
    private static List<Request> events(String collector) {
        return List.copyOf(target.requests().stream()
                .filter(request -> request.header("Hermes-Event-Type").equals(collector))
                .collect(toMap(request -> request.header("Idempotency-Key"), Function.identity(), (a, b) -> a))
                .values());
    }

    private static List<ZonedDateTime> nights() {
        return instants("nightly").stream().map(at -> at.atZone(BERLIN)).toList();
    }

    private static List<Instant> instants(String timer) {
        return events(timer).stream()
                .map(request -> Instant.parse(request.eventId()))
                .sorted()
                .toList();
    }
}
