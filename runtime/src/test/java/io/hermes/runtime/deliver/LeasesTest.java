package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeasesTest {
    @Test
    void aCallWhoseLeaseCannotBeRenewedStopsBeforeTheLeaseEnds(@TempDir Path folder) throws SQLException {
        var clock = new ManualClock();
        String database = Postgres.shared().newDatabase();
        try (var hermes = new TestRuntime(folder).on(database).clock(clock);
                var target = new Target();
                Connection blocker = DriverManager.getConnection(database);
                Statement sql = blocker.createStatement()) {
            target.answer(request -> {
                new CountDownLatch(1).await();
                return null;
            });
            hermes.start(Yaml.OPEN_COLLECTOR
                    + Yaml.http("out", target, "timeout: 1h")
                    + Yaml.route("all", "actions: [{name: send, executorRef: {name: out}}]"));
            hermes.post("/hooks/in", "{\"id\": \"a\"}");
            target.await(1);
            eventually().until(() -> inFlight(hermes) == 1);
            sql.execute("BEGIN; LOCK hermes_deliveries, hermes_bundles");

            clock.advance(LeaseRenewer.LENGTH.minusMillis(500));

            eventually().until(() -> inFlight(hermes) == 0);
            sql.execute("ROLLBACK");
            assertThat(eventually()
                            .until(
                                    () -> hermes.api("/events/a").toString(),
                                    trace -> trace.contains(CallResults.INTERRUPTED)))
                    .contains("could not be renewed");
        }
    }

    private static int inFlight(TestRuntime hermes) {
        return hermes.hermes().dispatcher().lanes().get("out").inFlight();
    }
}
