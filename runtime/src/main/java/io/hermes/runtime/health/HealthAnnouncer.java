package io.hermes.runtime.health;

import io.hermes.runtime.intake.Alerts;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Passes the judgement on to those who do not ask for it: as metrics, and as alert events for stranded deliveries. */
public final class HealthAnnouncer {
    // The resources of one edit do not all arrive at once.
    private static final Duration STRANDED_BEFORE_ALERT = Duration.ofSeconds(10);

    private final HealthMonitor monitor;
    private final MultiGauge troubles;
    private final Alerts alerts;
    private final Clock clock;

    public HealthAnnouncer(HealthMonitor monitor, MeterRegistry registry, Alerts alerts, Clock clock) {
        this.monitor = monitor;
        this.alerts = alerts;
        this.clock = clock;
        troubles = MultiGauge.builder("hermes.trouble")
                .description("1 for each trouble that the runtime has now")
                .register(registry);
    }

    public void announce() {
        Health health = monitor.health();
        troubles.register(health.troubles().stream()
                .map(each -> MultiGauge.Row.of(
                        Tags.of("kind", each.kind(), "name", each.name(), "reason", each.reason()), 1))
                .toList());
        Instant settled = clock.instant().minus(STRANDED_BEFORE_ALERT);
        for (Finding each : health.troubles()) {
            if (health.store().reachable()
                    && StrandedWork.REASONS.contains(each.reason())
                    && each.since().isBefore(settled)) {
                alerts.stranded(each.kind(), each.name(), each.reason(), each.since(), each.message(), each.remedy());
            }
        }
    }
}
