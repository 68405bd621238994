package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hermes.runtime.intake.SpoolRecords;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseClockTest {
    private final AtomicLong machine =
            new AtomicLong(Instant.parse("2001-01-01T00:00:00Z").toEpochMilli());

    @Test
    void onPostgresSettingTheMachinesClockChangesNothing() {
        String url = Postgres.shared().newDatabase();
        try (Database database = Database.postgres(() -> url)) {
            var clock = new DatabaseClock(database, machine::get);
            new StoreOpener(database, Optional.empty(), clock::synchronize)
                    .attempt(new Claimant("default", Optional.empty()));
            assertThat(clock.instant()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));

            machine.addAndGet(Duration.ofDays(8).toMillis());

            assertThat(clock.instant()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
            assertThat(clock.withZone(ZoneId.of("Asia/Tokyo")).instant())
                    .isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
        }
    }

    @Test
    void theTimeOfSqliteIsTheMachines(@TempDir Path folder) {
        try (Database database = Database.sqlite(folder.resolve("hermes.db"))) {
            var clock = new DatabaseClock(database, machine::get);
            clock.synchronize();

            machine.addAndGet(Duration.ofHours(8).toMillis());

            assertThat(clock.millis()).isEqualTo(machine.get());
        }
    }

    @Test
    void whatWasSpooledBeforeTheDatabaseWasReachedGetsItsTime() throws IOException {
        String url = Postgres.shared().newDatabase();
        try (Database database = Database.postgres(() -> url)) {
            var clock = new DatabaseClock(database, machine::get);
            var successor = new DatabaseClock(database, () -> machine.get() + 5_000);
            Entry spooled = Fixtures.entry("early", clock.instant());
            Long guess = clock.guess();
            new StoreOpener(database, Optional.empty(), successor::synchronize)
                    .attempt(new Claimant("default", Optional.empty()));
            Entry bySuccessor = SpoolRecords.drained(spooled, guess, successor);
            machine.set(System.currentTimeMillis());
            clock.synchronize();

            assertThat(clock.guess()).isNull();
            assertThat(List.of(bySuccessor, SpoolRecords.drained(spooled, guess, clock)))
                    .allSatisfy(entry -> {
                        Instant arrival = entry.event().receivedAt();
                        assertThat(arrival)
                                .isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES))
                                .isEqualTo(Refs.timeOf(entry.ref()));
                        assertThat(entry.deliveries().get(0).dueAt()).isEqualTo(arrival.toEpochMilli());
                        assertThat(entry.deliveries().get(0).event()).isEqualTo(entry.ref());
                    });
        }
    }
}
