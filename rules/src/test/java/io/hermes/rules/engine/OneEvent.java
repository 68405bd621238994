package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.hermes.rules.Samples;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Event;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One event's deliveries and history, on which a test takes the engine's decisions one at a time. */
final class OneEvent {
    private static final UUID REF = new UUID(0, 1);
    private static final Event EVENT = Samples.event("order.paid", "{\"flag\": false}");
    private static final String EXECUTORS = Stream.of("x", "z", "spare")
            .map(name -> Samples.resource("Executor", name, "log: {}, retry: {maxRetries: 0}"))
            .collect(Collectors.joining());

    final List<Delivery> deliveries = new ArrayList<>();
    final List<Note> history = new ArrayList<>();
    Snapshot rules = Snapshot.of(Rules.NONE, 0);
    long now = Samples.NOW.toEpochMilli();
    private List<String> routes = List.of();

    /** The event arrives under these routes. */
    OneEvent(String routes) {
        edit(routes);
        ask(Input.ARRIVED);
    }

    static String route(String name, String... actions) {
        return Samples.resource(
                "Route", name, "match: {collectors: [shop]}, actions: [" + String.join(", ", actions) + "]");
    }

    /** An action on the executor x. */
    static String action(String name, String... fields) {
        return "{name: " + name + ", executorRef: {name: x}, " + String.join(", ", fields) + "}";
    }

    void edit(String newRoutes) {
        rules = Snapshot.of(Rules.parse(EXECUTORS + newRoutes), rules.revision() + 1);
    }

    void reroute(String newRoutes) {
        edit(newRoutes);
        ask(new Input.Reroute(false));
    }

    Decision ask(Input input) {
        return ask(input, Circuit.CLOSED, deliveries);
    }

    /** Asks about the first pending delivery. */
    Decision askPending(Input input, Circuit circuit) {
        return ask(
                input,
                circuit,
                deliveries.stream()
                        .filter(one -> one.state().isPending())
                        .limit(1)
                        .toList());
    }

    /** Makes the call that is due, and ends it with this result. */
    PlannedCall call(CallResult.Kind result, String answer) {
        PlannedCall call = requireNonNull(askPending(Input.DUE, Circuit.CLOSED).call(), "no call is due");
        askPending(
                new Input.CallEnded(call.step(), CallResult.of(result, result.name(), answer.getBytes(UTF_8)), now),
                Circuit.CLOSED);
        return call;
    }

    /** Makes the call that is due, and gives its key. */
    String call(CallResult.Kind result) {
        return call(result, "").idempotencyKey();
    }

    private Decision ask(Input input, Circuit circuit, List<Delivery> about) {
        var past = new Subject.History(false, routes, List.copyOf(history));
        Decision decision = Engine.decide(
                new Subject(REF, List.copyOf(about), false, () -> EVENT, () -> past), rules, circuit, input, now);
        for (Change change : decision.changes()) {
            Task task = change.before().task();
            deliveries.removeIf(old -> old.task().equals(task));
            deliveries.addAll(change.after());
            if (change.attempt() != null) {
                history.add(new Note(REF, task, change.before().tries().replay(), change.attempt()));
            }
            history.addAll(change.skipped());
        }
        deliveries.addAll(decision.added());
        history.addAll(decision.notes());
        if (decision.routing() != null) {
            routes = Lists.transform(decision.routing().routes(), Route::name);
        }
        return decision;
    }
}
