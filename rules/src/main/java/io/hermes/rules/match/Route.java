package io.hermes.rules.match;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled route. */
public final class Route {
    private final ResourceName id;
    private final String name;
    private final RouteSpec spec;
    private final List<String> collectors;
    private final Criteria criteria;
    private final List<Action> actions;
    private final @Nullable Template orderingKey;
    private final @Nullable Template gatherKey;
    private final @Nullable ResourceName exclusiveGroup;
    private final @Nullable Cancellation cancellation;
    private final @Nullable Route cancelling;
    private final List<String> after;

    /**
     * Compiles a spec that has been admitted.
     *
     * @param collectors its {@code match.collectors} in stored form, without those that it may not see
     * @param cancelCollectors the same for its {@code cancelOn}
     */
    public Route(ResourceName id, RouteSpec spec, List<String> collectors, List<String> cancelCollectors) {
        this.id = id;
        this.name = id.toString();
        this.spec = spec;
        this.criteria = Criteria.compile(spec.match(), collectors);
        this.collectors = collectors;
        this.exclusiveGroup = Strings.isNullOrEmpty(spec.exclusiveGroup())
                ? null
                : new ResourceName(id.namespace(), spec.exclusiveGroup());
        this.actions = spec.actions().stream().map(Action::new).toList();
        this.orderingKey = spec.ordering() == null
                ? null
                : Template.compile(spec.ordering().key());
        this.gatherKey = spec.gather() == null || spec.gather().key() == null
                ? null
                : Template.compile(spec.gather().key());
        this.after = spec.after().stream().map(id::sibling).distinct().toList();
        this.cancellation = spec.cancelOn() == null ? null : new Cancellation(spec.cancelOn(), cancelCollectors);
        this.cancelling = cancellation == null ? null : new Route(id, spec, cancellation);
    }

    /** See {@link #cancelling()}. */
    private Route(ResourceName id, RouteSpec spec, Cancellation cancellation) {
        this.id = id;
        this.name = Cancellation.markOf(id.toString());
        this.spec = spec;
        this.collectors = cancellation.collectors();
        this.criteria = Criteria.of(cancellation.spec().eventTypes(), Cancellation.collectorsOf(spec), collectors);
        this.exclusiveGroup = null;
        this.actions = List.of();
        this.orderingKey = null;
        this.after = List.of();
        this.cancellation = cancellation;
        this.cancelling = null;
        this.gatherKey = null;
    }

    private Route(Route route, RouteSpec spec, Criteria criteria) {
        this.id = route.id;
        this.name = route.name;
        this.collectors = route.collectors;
        this.spec = spec;
        this.criteria = criteria;
        this.exclusiveGroup = route.exclusiveGroup;
        this.actions = route.actions;
        this.orderingKey = route.orderingKey;
        this.gatherKey = null;
        this.after = route.after;
        this.cancellation = route.cancellation;
        this.cancelling = null;
    }

    /** The same route, but matching every event, waiting for no others and not suspended. */
    public Route alwaysFiring() {
        var running = new RouteSpec(
                spec.runtimeRef(),
                spec.match(),
                spec.priority(),
                spec.exclusiveGroup(),
                spec.actions(),
                spec.actionOrder(),
                spec.ordering(),
                spec.cancelOn(),
                spec.after(),
                null,
                spec.respondAfter(),
                spec.respondWithin(),
                false);
        return new Route(this, running, Criteria.ALWAYS);
    }

    /** The stored name. */
    public String name() {
        return name;
    }

    /** Empty for the runtime's own. */
    public String namespace() {
        return id.namespace();
    }

    /** The stored names and prefixes of the collectors that it takes events from. Those of other namespaces are exact. */
    public List<String> collectors() {
        return collectors;
    }

    public RouteSpec spec() {
        return spec;
    }

    public Criteria criteria() {
        return criteria;
    }

    public List<Action> actions() {
        return actions;
    }

    public Optional<Action> action(String name) {
        for (Action action : actions) {
            if (action.name().equals(name)) {
                return Optional.of(action);
            }
        }
        return Optional.empty();
    }

    /** Whether each action waits for the one before. */
    public boolean isChain() {
        return spec.actionOrder() == RouteSpec.ActionOrder.Sequential;
    }

    /** The stored name of an action's executor. */
    public String executorOf(Action action) {
        return id.sibling(action.spec().executorRef().name());
    }

    /** The stored name of an action's fallback. */
    public Optional<String> fallbackOf(Action action) {
        return Optional.ofNullable(action.spec().fallback())
                .map(fallback -> id.sibling(fallback.executorRef().name()));
    }

    /** The stored names of the executors that its actions use, fallbacks included. */
    public List<String> executors() {
        return actions.stream()
                .flatMap(action -> Stream.concat(Stream.of(executorOf(action)), fallbackOf(action).stream()))
                .toList();
    }

    /** Of the matching routes with the same group, only one fires. */
    public @Nullable ResourceName exclusiveGroup() {
        return exclusiveGroup;
    }

    public @Nullable Cancellation cancellation() {
        return cancellation;
    }

    /** A route without actions that matches the events which cancel this one's, so that a {@link Router} can find them. */
    public Optional<Route> cancelling() {
        return Optional.ofNullable(cancelling);
    }

    /** The stored names of the routes that it comes after. */
    public List<String> after() {
        return after;
    }

    /** Routes with the same group share their ordering keys. */
    public String orderingGroup() {
        return spec.ordering() == null || spec.ordering().group() == null
                ? name
                : id.sibling(spec.ordering().group());
    }

    /**
     * The key whose events keep their order, or empty for none.
     *
     * @throws TemplateException if the key's template fails on this event
     */
    public String orderingKey(Scope scope) {
        return orderingKey == null ? "" : orderingKey.render(scope);
    }

    public boolean gathers() {
        return spec.gather() != null;
    }

    /**
     * The key that the events of one group share, or empty where the route has one group for all.
     *
     * @throws TemplateException if the key's template fails on this event, or gives nothing
     */
    public String gatherKey(Scope scope) {
        if (gatherKey == null) {
            return "";
        }
        String key = gatherKey.render(scope);
        if (key.isEmpty()) {
            throw new TemplateException(
                    String.valueOf(requireNonNull(spec.gather()).key()), "is empty, so the event belongs to no group");
        }
        return key;
    }

    @Override
    public String toString() {
        return name;
    }
}
