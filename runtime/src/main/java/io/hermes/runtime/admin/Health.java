package io.hermes.runtime.admin;

import com.google.common.base.Suppliers;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the runtime as a whole fares. It needs no token, so it names nothing and asks the store once a second at most. */
final class Health {
    private static final Statement OLDEST_TRANSACTION =
            new Statements(Health.class, "health.sql").get("oldest-transaction");
    private static final long LONG_WAIT_SECONDS = 300;
    private static final double HIGH_ERROR_RATE = 0.25;

    record Store(String kind, boolean reachable, @Nullable Long oldestTransactionSeconds, long spooledBytes) {}

    record Backlog(long waiting, long oldestSeconds, long deadLetters) {}

    /** The status is ok, degraded or down. */
    record Report(
            String status,
            List<String> problems,
            Store store,
            @Nullable Backlog backlog,
            @Nullable Double errorRate) {}

    private final AdminServer.Parts parts;
    private final Counters counters;
    private final Plots plots;
    private final Supplier<Report> latest = Suppliers.memoizeWithExpiration(this::check, Duration.ofSeconds(1));

    Health(AdminServer.Parts parts, Counters counters, Plots plots) {
        this.parts = parts;
        this.counters = counters;
        this.plots = plots;
    }

    Answer answer() {
        Report report = latest.get();
        return Answer.json(report.store().reachable() ? 200 : 503, report);
    }

    private Report check() {
        String kind = parts.database().dialect().name().toLowerCase(Locale.ROOT);
        long spooled = parts.spooledBytes().getAsLong();
        try {
            Long transaction = parts.database()
                    .read(sql -> sql.first(OLDEST_TRANSACTION, Params.none(), row -> row.getLong(1)))
                    .orElse(null);
            Map<String, Load> loads = Load.byExecutor(counters, parts.clock().instant());
            Load all = loads.values().stream().reduce(Load.NONE, Load::plus);
            double errorRate = plots.lastMinute().errorRate();
            List<String> problems = new ArrayList<>();
            if (all.oldestSeconds() > LONG_WAIT_SECONDS) {
                problems.add("a due delivery has waited for " + all.oldestSeconds() + " s");
            }
            if (errorRate > HIGH_ERROR_RATE) {
                problems.add(Math.round(errorRate * 100) + "% of the last minute's attempts failed");
            }
            if (transaction != null && transaction > LONG_WAIT_SECONDS) {
                problems.add("a transaction in the database has been open for " + transaction
                        + " s, which holds back vacuum");
            }
            return new Report(
                    problems.isEmpty() ? "ok" : "degraded",
                    problems,
                    new Store(kind, true, transaction, spooled),
                    new Backlog(all.backlog(), all.oldestSeconds(), all.deadLetters()),
                    errorRate);
        } catch (StoreException e) {
            return new Report(
                    "down", List.of("the store does not answer"), new Store(kind, false, null, spooled), null, null);
        }
    }
}
