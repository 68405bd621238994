package io.hermes.rules.admit;

import com.google.common.collect.Maps;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.match.Cancellation;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.match.Route;
import io.hermes.rules.match.Router;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The compiled form of the resources in force, each under its stored name (see {@link ResourceName}). It never changes,
 * and is safe to share between threads.
 */
public final class Rules {
    /** The collector of the events in which Hermes reports its own trouble. */
    public static final String ALERTS = "hermes";

    public static final Rules NONE = new Rules(Resources.NONE, null);

    private final Resources resources;
    private final Map<String, Route> routes = new HashMap<>();
    private final Map<String, ExecutorSpec> executors = new HashMap<>();
    private final Map<String, CollectorSpec> collectors = new HashMap<>();
    private final Map<String, EventReader> readers = new HashMap<>();
    private final Map<String, List<String>> withheld = new TreeMap<>();
    private final Map<String, Optional<MessageKey>> messageKeys = new ConcurrentHashMap<>();
    private final Router router;
    private final Router cancelling;

    private Rules(Resources resources, @Nullable Rules before) {
        this.resources = resources;
        resources
                .executors()
                .forEach(executor -> executors.put(ResourceName.of(executor).toString(), executor.getSpec()));
        resources
                .collectors()
                .forEach(collector -> collectors.put(ResourceName.of(collector).toString(), collector.getSpec()));
        collectors.forEach((name, spec) -> readers.put(
                name,
                before != null && spec.equals(before.collectors.get(name))
                        ? before.reader(name)
                        : new EventReader(name, spec)));
        Sharing sharing = new Sharing(resources);
        for (HermesRoute route : resources.routes()) {
            ResourceName name = ResourceName.of(route);
            List<String> written = route.getSpec().match().collectors();
            boolean ordered = route.getSpec().ordering() != null;
            List<String> takes = sharing.resolve(name.namespace(), written, ordered);
            List<String> lacks = new ArrayList<>(sharing.withheld(name.namespace(), written, ordered));
            List<String> cancelledBy = List.of();
            if (route.getSpec().cancelOn() != null) {
                List<String> others = Cancellation.collectorsOf(route.getSpec());
                cancelledBy = sharing.resolve(name.namespace(), others, false);
                sharing.withheld(name.namespace(), others, false).stream()
                        .filter(other -> !lacks.contains(other))
                        .forEach(lacks::add);
            }
            if (!lacks.isEmpty()) {
                withheld.put(name.toString(), lacks);
            }
            Route known = before == null ? null : before.routes.get(name.toString());
            Route compiled = known != null
                            && known.spec().equals(route.getSpec())
                            && known.collectors().equals(takes)
                            && known.cancelling()
                                    .map(Route::collectors)
                                    .orElse(List.of())
                                    .equals(cancelledBy)
                    ? known
                    : new Route(name, route.getSpec(), takes, cancelledBy);
            routes.put(compiled.name(), compiled);
        }
        this.router = (before == null ? new Router(List.of()) : before.router)
                .update(routes.values(), resources.limits().orElse(null));
        this.cancelling = (before == null ? new Router(List.of()) : before.cancelling)
                .update(cancellingOf(routes.values()), resources.limits().orElse(null));
    }

    private Rules(Rules whole, NamespaceScope scope) {
        this.resources = whole.resources.within(scope);
        routes.putAll(Maps.filterKeys(whole.routes, scope::owns));
        executors.putAll(Maps.filterKeys(whole.executors, scope::owns));
        collectors.putAll(Maps.filterKeys(whole.collectors, scope::owns));
        withheld.putAll(Maps.filterKeys(whole.withheld, scope::owns));
        readers.putAll(Maps.filterKeys(whole.readers, scope::owns));
        this.router = whole.router.update(routes.values());
        this.cancelling = whole.cancelling.update(cancellingOf(routes.values()));
    }

    private Rules(Route route, Function<String, ExecutorSpec> executor) {
        this.resources = Resources.NONE;
        routes.put(route.name(), route);
        route.executors().forEach(name -> executors.put(name, executor.apply(name)));
        this.router = new Router(routes.values());
        this.cancelling = new Router(List.of());
    }

    private static List<Route> cancellingOf(Collection<Route> routes) {
        return routes.stream().flatMap(route -> route.cancelling().stream()).toList();
    }

    /** Compiles resources that have been admitted. */
    public static Rules of(Resources inForce) {
        return NONE.update(inForce);
    }

    /**
     * Reads, admits and compiles YAML.
     *
     * @throws IllegalArgumentException listing every mistake, if any resource is refused
     */
    public static Rules parse(String yaml) {
        Manifests manifests = Manifests.parse("manifests", yaml);
        Admission admission = Admission.admit(Resources.NONE, manifests);
        if (!manifests.findings().isEmpty()
                || !admission.verdicts().values().stream().allMatch(Verdict::accepted)) {
            throw new IllegalArgumentException(Validation.of(manifests, true).stream()
                    .map(Finding::toString)
                    .collect(Collectors.joining("\n")));
        }
        return of(admission.inForce());
    }

    /** Compiles the next set of resources, and reuses what has not changed. */
    public Rules update(Resources inForce) {
        return new Rules(inForce, this);
    }

    /** Only the resources in the scope. Its routes still take the events of the collectors that are shared with them. */
    public Rules within(NamespaceScope scope) {
        return scope.isAll() ? this : new Rules(this, scope);
    }

    /** Rules for a preview: every event fires this one route, which is not suspended and lacks no executor. */
    public Rules firingOnly(Route route, Supplier<ExecutorSpec> forMissing) {
        return new Rules(route.alwaysFiring(), name -> executor(name).orElseGet(forMissing));
    }

    /** The collector of the alerts about the resource with this stored name: each namespace has its own. */
    public static String alertsAbout(String resource) {
        return ResourceName.parse(resource).sibling(ALERTS);
    }

    public static boolean isAlerts(String collector) {
        return collector.endsWith(ALERTS) && collector.equals(alertsAbout(collector));
    }

    public Resources resources() {
        return resources;
    }

    /** By route, the collectors of other namespaces that it names without their consent, as it writes them. */
    public Map<String, List<String>> withheld() {
        return Collections.unmodifiableMap(withheld);
    }

    public Router router() {
        return router;
    }

    /** Finds the routes in which an event cancels, each as its {@link Route#cancelling()}. */
    public Router cancelling() {
        return cancelling;
    }

    public Optional<Route> route(String name) {
        return Optional.ofNullable(routes.get(name));
    }

    public Optional<ExecutorSpec> executor(String name) {
        return Optional.ofNullable(executors.get(name));
    }

    /** How the executor's messages get their keys, if it is a broker. */
    public Optional<MessageKey> messageKey(String executor) {
        Optional<MessageKey> known = messageKeys.get(executor);
        return known != null
                ? known
                : messageKeys.computeIfAbsent(
                        executor, name -> executor(name).flatMap(spec -> messageKey(Kinds.EXECUTORS.of(spec), spec)));
    }

    /** The same rules, in which these executors count as brokers whatever their kind. It is for models without connectors. */
    public Rules withBrokers(Map<String, MessageKey> brokers) {
        Rules copy = update(resources);
        brokers.forEach((name, key) -> copy.messageKeys.put(name, Optional.of(key)));
        return copy;
    }

    private static <S> Optional<MessageKey> messageKey(ExecutorKind<S> kind, ExecutorSpec spec) {
        return kind.messageKey(Kinds.EXECUTORS.settings(kind, spec));
    }

    public Optional<CollectorSpec> collector(String name) {
        return Optional.ofNullable(collectors.get(name));
    }

    public Map<String, ExecutorSpec> executors() {
        return Collections.unmodifiableMap(executors);
    }

    public Map<String, CollectorSpec> collectors() {
        return Collections.unmodifiableMap(collectors);
    }

    /** The collector's reader, or a plain one if there is no such collector. */
    public EventReader reader(String collector) {
        EventReader reader = readers.get(collector);
        return reader != null ? reader : EventReader.plain(collector);
    }
}
