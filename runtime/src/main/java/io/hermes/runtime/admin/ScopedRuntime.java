package io.hermes.runtime.admin;

import com.google.common.collect.Maps;
import io.hermes.crds.report.PodReport;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.LaneStatus;
import io.hermes.runtime.health.HealthView;
import io.hermes.runtime.history.History;
import io.hermes.runtime.intake.RepeatSender;
import io.hermes.runtime.jobs.Jobs;
import io.hermes.runtime.jobs.Selections;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Flow;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runtime as one scope sees it. Operations are given this and nothing wider, so they hold no checks of their own, and a
 * new one cannot forget any.
 */
final class ScopedRuntime {
    private record Narrowed(Configuration whole, Configuration part) {}

    private final AdminServer.Parts parts;
    private final NamespaceScope scope;
    private final History history;
    private volatile @Nullable Narrowed narrowed;

    ScopedRuntime(AdminServer.Parts parts, History whole, NamespaceScope scope) {
        this.parts = parts;
        this.scope = scope;
        history = whole.within(scope);
    }

    NamespaceScope scope() {
        return scope;
    }

    History history() {
        return history;
    }

    Jobs jobs() {
        return new Jobs(parts.database(), parts.clock(), scope);
    }

    Selections selections() {
        return new Selections(parts.database(), history, parts.clock());
    }

    void wakeJobs() {
        parts.wakeJobs().run();
    }

    void putBack(UUID abortedJob) {
        parts.putBack().accept(abortedJob);
    }

    Plots plots() {
        return new Plots(new Samples(parts.database()), parts.clock(), scope);
    }

    HealthView health() {
        return new HealthView(parts.health(), scope, parts.clock());
    }

    Configuration configuration() {
        Configuration whole = parts.configuration().get();
        Narrowed known = narrowed;
        if (known == null || !known.whole().equals(whole)) {
            known = new Narrowed(whole, whole.within(scope));
            narrowed = known;
        }
        return known.part();
    }

    Rules rules() {
        return configuration().rules();
    }

    /** A proposal is admitted beside all the resources in force, since what is shared with it depends on those. */
    Comparison compare(String manifests, boolean prune) {
        return Comparison.of(parts.rules(), manifests, prune, scope);
    }

    Map<String, LaneStatus> lanes() {
        return Maps.filterKeys(parts.dispatcher().lanes(), scope::owns);
    }

    PodReport report() {
        PodReport whole = parts.report().get();
        return new PodReport(
                whole.revision(),
                whole.resources().stream()
                        .filter(each ->
                                scope.isAll() || (!each.kind().equals(ResourceId.RUNTIME) && scope.owns(each.name())))
                        .toList());
    }

    RepeatSender repeats() {
        return new RepeatSender(
                parts.configuration(),
                new EventLog(parts.database(), parts.clock(), parts.dispatcher()),
                parts.clock());
    }

    URI hooksUrl() {
        return parts.hooksUrl().get();
    }

    /** A filter with the stored forms of its names. */
    Map<String, String> withStoredNames(Map<String, String> filter) {
        Map<String, String> stored = new HashMap<>(filter);
        stored.replaceAll((field, value) -> value.isEmpty()
                ? value
                : switch (field) {
                    case "collector" -> collector(value);
                    case "route", "executor" -> resource(value);
                    default -> value;
                });
        return stored;
    }

    /** The stored form of a name that was written with or without its namespace. */
    String resource(String written) {
        return rules().resources()
                .namespaces()
                .resolve(Objects.requireNonNullElse(scope.namespace(), ""), written)
                .toString();
    }

    /** A shared collector of the runtime's own namespace is shown by its bare name, so that is what a bare name means first. */
    String collector(String written) {
        String stored = resource(written);
        boolean shown = !stored.equals(written)
                && Stream.concat(
                                rules().router().routes().stream().flatMap(route -> route.collectors().stream()),
                                history.flows().stream().map(Flow::collector))
                        .anyMatch(written::equals);
        return shown ? written : stored;
    }
}
