package io.hermes.e2e.faults;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Strikes a running site with faults in a seeded order, and checks the promises from outside. By default each fault
 * strikes once; the properties faults.count, faults.events and faults.seed make a longer or another run.
 */
class FaultTest {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int FAULTS = Integer.getInteger("faults.count", Fault.values().length);
    private static final int EVENTS = Integer.getInteger("faults.events", 10_000);
    private static final Duration TO_RECOVER = Duration.ofMinutes(3);

    @TempDir
    private Path folder;

    private final Ledger ledger = new Ledger();
    private final Weather weather = new Weather(ledger, SEED);

    @Test
    @Timeout(value = 3, unit = TimeUnit.HOURS)
    void thePromisesHoldUnderFaults() throws Exception {
        try (var site = new Site(folder)) {
            site.target.answer(weather);
            Instant started = Instant.now();
            try (var senders = new Senders(site, ledger)) {
                strike(site);
                senders.finish();

                eventually()
                        .atMost(TO_RECOVER)
                        .alias("all but the sick target's")
                        .until(ledger::missingAtHealthyTargets, missing -> missing == 0);
                assertThat(ledger.missing()).as("the sick target's deliveries").isPositive();
                weather.cure();
                eventually().atMost(TO_RECOVER).until(ledger::missing, missing -> missing == 0);
                HermesProcess hermes = site.processes.get(0);
                hermes.awaitCount("cancelled", ledger.paidOrders.sum());
                hermes.awaitCount("succeeded", ledger.events.sum() + ledger.returned() - ledger.paidOrders.sum());
                assertThat(List.of(hermes.count("pending"), hermes.count("dead"), hermes.count("undecodable")))
                        .containsOnly(0L);
                assertThat(List.of(ledger.fullGroups.sum(), ledger.timedOutGroups.sum()))
                        .as("groups that filled, and that timed out")
                        .doesNotContain(0L);

                System.out.printf(
                        "seed %d: %d faults, %d events, %d deliveries, %d repeated, %d answers of 503, %d broken promises, in %ds%n",
                        SEED,
                        FAULTS,
                        ledger.events.sum(),
                        ledger.deliveries(),
                        ledger.repeats.sum(),
                        senders.unavailable.sum(),
                        ledger.broken.size(),
                        Duration.between(started, Instant.now()).toSeconds());
            } finally {
                keepLogs(site);
            }
            assertThat(ledger.broken.stream().limit(20)).isEmpty();
            assertThat(leaks(site)).isEmpty();
        }
    }

    private void strike(Site site) throws Exception {
        var random = new Random(SEED);
        List<Fault> deck = new ArrayList<>();
        for (int struck = 0; struck <= FAULTS; struck++) {
            // Traffic must flow again by itself, and the events are spread over the faults.
            long goal = Math.max(ledger.events.sum() + 300, (long) EVENTS * struck / FAULTS);
            eventually()
                    .atMost(TO_RECOVER)
                    .alias("traffic after fault " + struck)
                    .until(ledger.events::sum, events -> events >= goal);
            if (deck.isEmpty()) {
                deck.addAll(List.of(Fault.values()));
                Collections.shuffle(deck, random);
            }
            if (struck < FAULTS) {
                Fault fault = deck.remove(0);
                System.out.printf(
                        "%s fault %d, after %d events: %s%n", Instant.now(), struck + 1, ledger.events.sum(), fault);
                fault.strike(site, weather, random);
            }
        }
    }

    private static List<String> leaks(Site site) throws SQLException {
        List<String> leaks = new ArrayList<>();
        for (String secret : List.of(Site.SIGNING_KEY, Site.TARGET_TOKEN)) {
            site.processes.forEach(process -> process.log()
                    .lines()
                    .filter(line -> line.contains(secret))
                    .limit(1)
                    .forEach(leaks::add));
            try (Connection connection =
                            DriverManager.getConnection(site.postgres.primary().url("postgres"));
                    PreparedStatement query = connection.prepareStatement(
                            "SELECT message FROM hermes_attempts WHERE strpos(message || encode(output, 'escape'), ?) > 0 LIMIT 1")) {
                query.setString(1, secret);
                ResultSet found = query.executeQuery();
                if (found.next()) {
                    leaks.add(found.getString(1));
                }
            }
        }
        return leaks;
    }

    private static void keepLogs(Site site) throws IOException {
        Path logs = Files.createDirectories(Project.root().resolve("e2e/target/fault-logs"));
        for (int i = 0; i < site.processes.size(); i++) {
            Files.writeString(
                    logs.resolve("process" + i + ".log"), site.processes.get(i).log());
        }
    }
}
