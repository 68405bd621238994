package io.hermes.runtime.admin;

import com.google.common.base.Suppliers;
import io.hermes.runtime.health.Finding;
import io.hermes.runtime.health.Health;
import io.hermes.runtime.health.HealthMonitor;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the judgement of health. None of it waits for the store. */
final class HealthApi {
    /** The judgement for those without a token. It names nothing: its problems are the troubles' reasons. */
    record Nameless(
            String status,
            List<String> problems,
            Health.Store store,
            Health.@Nullable Backlog backlog,
            @Nullable Double errorRate) {}

    record RefusalList(List<HealthMonitor.Refusals> items) {}

    private final HealthMonitor monitor;
    // Anyone may ask for it, however often.
    private final Supplier<Health> recent;

    HealthApi(HealthMonitor monitor) {
        this.monitor = monitor;
        recent = Suppliers.memoizeWithExpiration(monitor::health, Duration.ofMillis(250));
    }

    void addTo(Api api) {
        api.get("/health", request -> monitor.health())
                .get("/refusals", request -> new RefusalList(monitor.refusals()));
    }

    Answer healthz() {
        Health health = recent.get();
        List<String> reasons =
                health.troubles().stream().map(Finding::reason).distinct().toList();
        return Answer.json(
                health.store().reachable() ? 200 : 503,
                new Nameless(health.status(), reasons, health.store(), health.backlog(), health.errorRate()));
    }
}
