package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Postgres;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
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
}
