package io.hermes.rules.explain;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.BrokerOrder;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.explain.Explanation.Clause;
import io.hermes.rules.explain.Explanation.Result;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.explain.Explanation.Subject;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Reading;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains how an event is routed. Which routes fire is decided by the router that the runtime uses. */
public final class Explainer {
    private final Rules rules;
    private final Event event;
    private final Event shown;
    private final List<Route> fired;
    private final List<Plan.Excess> excesses;
    private final Clauses clauses;
    private final Previews previews;

    private Explainer(Rules rules, Event event, Redaction redaction, Map<String, @Nullable Object> outputs) {
        this.rules = rules;
        this.event = event;
        this.shown = redaction.apply(event);
        Plan plan = rules.router().route(event);
        this.fired = plan.routes();
        this.excesses = plan.excesses();
        this.clauses = new Clauses(event, shown);
        this.previews = new Previews(rules, outputs);
    }

    /** Explains a stored event. It is judged whole, but nothing that its collector redacts is shown. */
    public static Explanation explain(Rules rules, Event event) {
        return explain(rules, new Reading(event, null), Redaction.of(rules, event), Map.of());
    }

    /**
     * Explains a reading.
     *
     * @param outputs what actions are supposed to give, by name, for the later ones that read {@code steps}
     */
    public static Explanation explain(
            Rules rules, Reading reading, Redaction redaction, Map<String, @Nullable Object> outputs) {
        Subject subject = Subject.of(reading.event());
        if (reading.problem() != null) {
            return new Explanation(subject, reading.problem(), List.of(), 0);
        }
        Explainer explainer = new Explainer(rules, reading.event(), redaction, outputs);
        var overTime = new OverTimeReports(rules, explainer.event, explainer.shown, explainer.clauses);
        List<RouteReport> routes = rules.router().routes().stream()
                .map(route -> overTime.complete(route, explainer.report(route)))
                .sorted(Comparator.comparing(RouteReport::result).thenComparingInt(Explainer::distance))
                .toList();
        return new Explanation(subject, null, routes, 0);
    }

    // A route for another type of event is further off than one whose condition failed.
    private static int distance(RouteReport route) {
        return route.clauses().stream()
                .filter(Clause::blocks)
                .mapToInt(clause -> clause.part().endsWith("s") ? 1000 : 1)
                .sum();
    }

    private RouteReport report(Route route) {
        for (Plan.Excess excess : excesses) {
            if (excess.route().namespace().equals(route.namespace())
                    && route.collectors().contains(event.collector())) {
                String reason = excess.route().equals(route)
                        ? excess.problem()
                        : "the event is too costly for its namespace; see "
                                + excess.route().name();
                return new RouteReport(route.name(), Result.failed, reason, List.of(), "", Map.of(), List.of());
            }
        }
        Clauses.Judged judged = clauses.of(route.criteria());
        Optional<Clause> blocking =
                judged.clauses().stream().filter(Clause::blocks).findFirst();
        if (fired.contains(route)) {
            return firing(route, judged.clauses());
        } else if (judged.failure() != null) {
            return without(route, Result.failed, "its expression fails: " + judged.failure(), judged);
        } else if (!route.namespace().equals(ResourceName.namespaceOf(event.collector()))
                && !route.collectors().contains(event.collector())) {
            return without(
                    route,
                    Result.unmatched,
                    "collectors: the event is of another namespace, which must share its collector, and the route must name it as NAMESPACE/NAME"
                            + (route.spec().ordering() == null
                                    ? ""
                                    : "; with ordering, a webhook also needs shareWith.allowOrdering"),
                    judged);
        } else if (blocking.isPresent()) {
            Clause clause = blocking.get();
            return without(
                    route,
                    Result.unmatched,
                    clause.part() + ": " + clause.test() + " (saw " + clause.seen() + ")",
                    judged);
        }
        String group = route.spec().exclusiveGroup();
        String winner = fired.stream()
                .filter(other -> Objects.equals(other.exclusiveGroup(), route.exclusiveGroup()))
                .map(Route::name)
                .collect(Collectors.joining());
        return without(route, Result.outranked, winner + " wins the exclusive group " + group, judged);
    }

    private static RouteReport without(Route route, Result result, String reason, Clauses.Judged judged) {
        return new RouteReport(route.name(), result, reason, judged.clauses(), "", Map.of(), List.of());
    }

    private RouteReport firing(Route route, List<Clause> clauses) {
        String reason = route.spec().suspend() ? "it is suspended, so its deliveries wait" : "";
        String key = "";
        try {
            key = route.orderingKey(Scope.of(event));
        } catch (TemplateException e) {
            reason = "ordering.key fails: " + this.clauses.failure(route::orderingKey);
        }
        if (route.gathers()) {
            reason = gathering(route) + (reason.isEmpty() ? "" : "; " + reason);
        }
        List<Preview> actions = actions(route);
        return new RouteReport(
                route.name(), Result.fires, reason, clauses, hidden(route, key), brokerKeys(route, actions), actions);
    }

    private Map<String, String> brokerKeys(Route route, List<Preview> actions) {
        var order = new BrokerOrder(rules, route);
        Map<String, String> keys = new LinkedHashMap<>();
        for (Preview preview : actions) {
            Action action = route.action(preview.name()).orElseThrow();
            String key = order.keyOf(action, Scope.of(event));
            if (!key.isEmpty()
                    && (preview.result() == Preview.Result.sends || preview.result() == Preview.Result.depends)) {
                keys.put(action.name(), key.equals(order.keyOf(action, Scope.of(shown))) ? key : Redaction.HIDDEN);
            }
        }
        return keys;
    }

    private String gathering(Route route) {
        try {
            var unused = route.gatherKey(Scope.of(event));
        } catch (TemplateException e) {
            return "gather.key fails: " + clauses.failure(route::gatherKey);
        }
        String key;
        try {
            key = route.gatherKey(Scope.of(shown));
        } catch (TemplateException readsAHiddenField) {
            key = Redaction.HIDDEN;
        }
        return "it waits " + (key.isEmpty() ? "" : "under the key " + key + " ")
                + GatherPreview.closing(requireNonNull(route.spec().gather()))
                + ". The actions are shown for a group of this event alone";
    }

    private String hidden(Route route, String key) {
        try {
            return key.isEmpty() ? key : route.orderingKey(Scope.of(shown));
        } catch (TemplateException readsAHiddenField) {
            return Redaction.HIDDEN;
        }
    }

    // What is sent is rendered from the redacted event, so that no function of a hidden value shows either.
    private List<Preview> actions(Route route) {
        List<Preview> real = previews.of(route, event);
        if (shown.equals(event)) {
            return real;
        }
        List<Preview> safe = new ArrayList<>(previews.of(route, shown));
        for (int i = 0; i < real.size(); i++) {
            if (safe.get(i).result() != real.get(i).result()) {
                safe.set(
                        i,
                        Preview.without(
                                real.get(i).name(),
                                real.get(i).executor(),
                                real.get(i).kind(),
                                real.get(i).result(),
                                "this depends on a redacted field"));
            }
        }
        return safe;
    }
}
