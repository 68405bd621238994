package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PollerTest {
    private final ManualClock clock = new ManualClock();
    private final List<String> woken = new ArrayList<>();

    @Test
    void onlyTheScanForOverdueDeliveriesGoesFarBack(@TempDir Path folder) {
        try (Database database = Database.sqlite(folder.resolve("hermes.db"))) {
            database.migrate();
            var poller = new Poller(new Deliveries(database, clock), clock, List::of, woken::add);
            schedule(database, "before-the-start", Duration.ofHours(-1));
            schedule(database, "soon", Duration.ofSeconds(5));

            clock.advance(Duration.ofSeconds(5));
            poller.releaseDue();
            assertThat(woken).containsExactly("soon");
            poller.releaseOverdue();
            assertThat(woken).containsExactly("soon", "before-the-start");

            schedule(database, "committed-late", Duration.ofMinutes(-1));
            poller.releaseDue();
            poller.releaseOverdue();
            assertThat(woken).hasSize(2);
            clock.advance(Duration.ofSeconds(10));
            poller.releaseOverdue();
            assertThat(woken).endsWith("committed-late");
        }
    }

    private void schedule(Database database, String executor, Duration in) {
        var entry = Fixtures.entry(
                Fixtures.event(executor, clock.instant()),
                delivery -> delivery.in(State.SCHEDULED, "", clock.millis() + in.toMillis()),
                new Task("orders", "ship", executor, false));
        new EventLog(database, clock, Handover.NONE).append(List.of(entry), List.of());
    }
}
