package io.hermes.runtime.admin;

import com.google.common.base.Suppliers;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.health.Finding;
import io.hermes.runtime.health.Health;
import io.hermes.runtime.health.HealthView;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers /healthz, which needs no token. Of a shared runtime it tells only the troubles that are the runtime's own. */
final class Healthz {
    /** It names nothing: its problems are the troubles' reasons. */
    record Nameless(
            String status,
            List<String> problems,
            Health.Store store,
            Health.@Nullable Backlog backlog,
            @Nullable Double errorRate) {}

    // Anyone may ask for it, however often.
    private final Supplier<Nameless> recent;

    Healthz(AdminServer.Parts parts) {
        recent = Suppliers.memoizeWithExpiration(() -> judge(parts), Duration.ofMillis(250));
    }

    Answer answer() {
        Nameless health = recent.get();
        return Answer.json(health.store().reachable() ? 200 : 503, health);
    }

    private static Nameless judge(AdminServer.Parts parts) {
        boolean shared = parts.namespaces().shared();
        Health health = new HealthView(
                        parts.health(), shared ? NamespaceScope.NOTHING : NamespaceScope.ALL, parts.clock())
                .health();
        return new Nameless(
                health.status(),
                health.troubles().stream().map(Finding::reason).distinct().toList(),
                health.store(),
                shared ? null : health.backlog(),
                shared ? null : health.errorRate());
    }
}
