package io.hermes.runtime.health;

import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.deliver.Load;
import java.time.Clock;
import java.util.List;

/** Health as one scope sees it: its own troubles and figures, and of the runtime's troubles only that they are there. */
public final class HealthView {
    private final HealthMonitor monitor;
    private final NamespaceScope scope;
    private final Clock clock;

    public HealthView(HealthMonitor monitor, NamespaceScope scope, Clock clock) {
        this.monitor = monitor;
        this.scope = scope;
        this.clock = clock;
    }

    public Health health() {
        Health whole = monitor.health();
        if (scope.isAll()) {
            return whole;
        }
        List<Finding> troubles = whole.troubles().stream()
                .map(trouble -> isOfRuntime(trouble) ? withoutDetails(trouble) : trouble)
                .filter(trouble -> isOfRuntime(trouble) || scope.owns(trouble.name()))
                .toList();
        var store = new Health.Store(whole.store().kind(), whole.store().reachable(), null, 0);
        if (!store.reachable()) {
            return new Health(whole.status(), troubles, store, null, null);
        }
        Load own = backlogs().total();
        return new Health(
                troubles.isEmpty() ? "ok" : "degraded",
                troubles,
                store,
                new Health.Backlog(own.backlog(), own.oldestSeconds(clock.instant()), own.deadLetters()),
                monitor.rates().within(scope).errorRate());
    }

    /** The latest first. */
    public List<HealthMonitor.Refusals> refusals() {
        return scope.own(monitor.refusals(), HealthMonitor.Refusals::collector);
    }

    public Backlogs.Count backlogs() {
        return monitor.backlogs().within(scope);
    }

    private static boolean isOfRuntime(Finding trouble) {
        return trouble.kind().equals(ResourceId.RUNTIME);
    }

    /** Its message can hold the database's address, and counts over all namespaces. */
    private static Finding withoutDetails(Finding trouble) {
        return new Finding(
                trouble.kind(),
                trouble.name(),
                trouble.reason(),
                "This affects every namespace of the runtime.",
                trouble.since(),
                "Tell the runtime's owner, whose token shows the details.",
                List.of());
    }
}
