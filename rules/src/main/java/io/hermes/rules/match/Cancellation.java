package io.hermes.rules.match;

import io.hermes.crds.route.CancelOn;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import java.util.List;

/** A route's compiled {@code cancelOn}. Whatever takes a scope may throw a {@link TemplateException}. */
public final class Cancellation {
    // No route can have such a name, so nothing takes an event that only cancels for one that the route must deliver.
    private static final String MARK = ":cancelOn";

    private final CancelOn spec;
    private final List<String> collectors;
    private final Template key;
    private final Template otherKey;

    /** {@code collectors} are those of the cancelling events, in stored form. */
    Cancellation(CancelOn spec, List<String> collectors) {
        this.spec = spec;
        this.collectors = collectors;
        key = Template.compile(spec.key());
        otherKey = spec.otherKey() == null ? key : Template.compile(spec.otherKey());
    }

    /** The collectors of the cancelling events, as the route writes them. */
    public static List<String> collectorsOf(RouteSpec route) {
        CancelOn spec = route.cancelOn();
        return spec == null || spec.collectors().isEmpty() ? route.match().collectors() : spec.collectors();
    }

    /** What stands among an event's routes for a route in which it only cancels. */
    public static String markOf(String route) {
        return route + MARK;
    }

    public static boolean isMark(String name) {
        return name.endsWith(MARK);
    }

    /** The route that a name among an event's routes stands for. */
    public static String routeOf(String name) {
        return isMark(name) ? name.substring(0, name.length() - MARK.length()) : name;
    }

    public CancelOn spec() {
        return spec;
    }

    public List<String> collectors() {
        return collectors;
    }

    /** The key of one of the route's own events, or empty for none. */
    public String key(Scope scope) {
        return key.render(scope);
    }

    /** The key of a cancelling event, or empty for none. */
    public String otherKey(Scope scope) {
        return otherKey.render(scope);
    }

    /** The field that {@link #otherKey} renders. */
    public String otherKeyField() {
        return spec.otherKey() == null ? "cancelOn.key" : "cancelOn.otherKey";
    }
}
