package io.hermes.rules.explain;

import com.google.common.base.Suppliers;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.explain.Explanation.Result;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.match.Cancellation;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds to an explanation what the engine decides about {@code after} and {@code cancelOn} when the event arrives. */
final class OverTimeReports {
    private static final UUID REF = new UUID(0, 0);

    private final Event event;
    private final Event shown;
    private final Clauses clauses;
    private final List<Route> cancelling;
    private final Supplier<Decision> arrival;

    OverTimeReports(Rules rules, Event event, Event shown, Clauses clauses) {
        this.event = event;
        this.shown = shown;
        this.clauses = clauses;
        cancelling = rules.cancelling().route(event).routes();
        arrival = Suppliers.memoize(() -> Engine.decide(
                Subject.arriving(REF, event),
                Snapshot.of(rules, 0),
                Circuit.CLOSED,
                Input.ARRIVED,
                event.receivedAt().toEpochMilli()));
    }

    RouteReport complete(Route route, RouteReport report) {
        List<String> sentences = new ArrayList<>();
        Cancellation cancellation = route.cancellation();
        boolean fires = report.result() == Result.fires;
        if (fires) {
            route.after().forEach(earlier -> sentences.add(after(earlier)));
        }
        if (fires && cancellation != null) {
            key(route, CancelKey.Role.HOLDS)
                    .ifPresent(key -> sentences.add("It is cancelled by an event of type "
                            + String.join(" or ", cancellation.spec().eventTypes()) + " with the key "
                            + shown(cancellation::key) + "."));
        }
        boolean concerned = cancellation != null
                && route.cancelling().filter(cancelling::contains).isPresent();
        Optional<CancelKey> cancels = concerned ? key(route, CancelKey.Role.CANCELS) : Optional.empty();
        if (cancellation != null && concerned) {
            sentences.add(cancels.map(key -> "The event cancels what the route has not finished for the key "
                            + shown(cancellation::otherKey)
                            + (key.lookBackMillis() == 0
                                    ? "."
                                    : ", and what arrives within "
                                            + cancellation.spec().lookBack() + "."))
                    .orElseGet(() -> "The event cancels nothing, because " + cancellation.otherKeyField()
                            + whyNoKey(cancellation) + "."));
        }
        return cancels.isPresent() && !fires
                ? new RouteReport(
                        report.name(),
                        Result.cancels,
                        "the event only cancels",
                        clauses.of(route.cancelling().orElseThrow().criteria()).clauses(),
                        "",
                        Map.of(),
                        List.of(),
                        sentences)
                : new RouteReport(
                        report.name(),
                        report.result(),
                        report.reason(),
                        report.clauses(),
                        report.orderingKey(),
                        report.brokerKeys(),
                        report.actions(),
                        sentences);
    }

    private String after(String earlier) {
        return arrival.get().added().stream()
                        .anyMatch(delivery -> delivery.task().route().equals(earlier))
                ? "It waits until the route " + earlier + " has succeeded."
                : "It does not wait for the route " + earlier + ", which has nothing to do for this event.";
    }

    private Optional<CancelKey> key(Route route, CancelKey.Role role) {
        return arrival.get().cancelKeys().stream()
                .filter(key -> key.route().equals(route.name()) && key.role() == role)
                .findFirst();
    }

    private String whyNoKey(Cancellation cancellation) {
        try {
            return cancellation.otherKey(Scope.of(event)).isEmpty()
                    ? " is empty"
                    : " takes more steps than its namespace has";
        } catch (TemplateException e) {
            return " fails: " + clauses.failure(cancellation::otherKey);
        }
    }

    private String shown(Function<Scope, String> key) {
        try {
            return key.apply(Scope.of(shown));
        } catch (TemplateException readsAHiddenField) {
            return Redaction.HIDDEN;
        }
    }
}
