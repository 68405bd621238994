package io.hermes.runtime.store;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Events and deliveries for tests below the intake. */
public final class Fixtures {
    public static final Task SHIP = new Task("orders", "ship", "warehouse", false);

    /** Has a route that gathers pairs of events by their key, for the executor "pairs". */
    static final Handover GATHERING = new Handover() {
        private final Snapshot rules = Snapshot.of(
                Rules.parse(
                        Yaml.executor("pairs", "log: {}")
                                + Yaml.route(
                                        "pairs",
                                        "gather: {key: '${key}', maxSize: 2, atMost: 1h}, actions: [{name: send, executorRef: {name: pairs}}]")),
                0);

        @Override
        public Snapshot rules() {
            return rules;
        }

        @Override
        public UnaryOperator<Delivery> offer() {
            return UnaryOperator.identity();
        }

        @Override
        public void committed(List<Lease> leased, Set<String> executorsWithWork) {}
    };

    private Fixtures() {}

    /** An event for the route of {@link #GATHERING}. */
    static Entry gathered(String id, String key, Instant at) {
        var event =
                new Event(id, "part", "shop", "shop", key, 0, at, Map.of(), Map.of(), Body.text("body"), null, null, 0);
        UUID ref = Refs.next(at);
        Decision arrival = Engine.decide(
                Subject.arriving(ref, event), GATHERING.rules(), Circuit.CLOSED, Input.ARRIVED, at.toEpochMilli());
        return new Entry(
                new StoredEvent(
                        ref,
                        event,
                        Flow.routed("shop", "part", arrival.routing().routes()),
                        List.of(),
                        null,
                        null),
                true,
                arrival.added());
    }

    static List<Lease> claimGathered(Deliveries deliveries) {
        return deliveries
                .claim(new Deliveries.Wanted(
                        "pairs",
                        Deliveries.Pick.NEXT,
                        Deliveries.Mark.HEAD,
                        new Deliveries.Room(10, bytes -> true, Long.MAX_VALUE),
                        Duration.ofMinutes(1)))
                .leases();
    }

    public static Event event(String id, Instant at) {
        return new Event(
                id,
                "order.paid",
                "shop",
                "shop",
                "",
                0,
                at,
                Map.of("x-region", "eu"),
                Map.of(),
                Body.text("body of " + id),
                null,
                null,
                0);
    }

    public static Entry entry(String id, Instant at) {
        return entry(event(id, at), UnaryOperator.identity(), SHIP);
    }

    public static Entry entry(Event event, UnaryOperator<Delivery> edit, Task... tasks) {
        UUID ref = Refs.next(event.receivedAt());
        long now = event.receivedAt().toEpochMilli();
        var origin =
                new Delivery.Origin(ref, now, event.priority(), event.body().bytes().length, 0, tasks.length > 1);
        List<Delivery> deliveries = Stream.of(tasks)
                .map(task -> edit.apply(new Delivery(
                        origin, task, State.READY, "", now, Delivery.Tries.none(0), null, Progress.ALONE, 0, null)))
                .toList();
        var flow =
                new Flow(Flow.Outcome.ROUTED, event.collector(), List.of("orders"), List.of("warehouse"), event.type());
        return new Entry(new StoredEvent(ref, event, flow, List.of(), null, null), true, deliveries);
    }

    public static Change success(Lease lease) {
        return new Change(
                lease.delivery(), List.of(), new Attempt(Attempt.Outcome.SUCCEEDED, 1, 0, 1, "", "", new byte[] {0, 1
                }));
    }

    public static Change death(Lease lease) {
        return Change.of(lease.delivery(), lease.delivery().in(State.DEAD, "HTTP 400", 0));
    }

    public static Deliveries.Wanted wanted(int count, Duration leaseTime) {
        return wanted(Deliveries.Pick.NEXT, new Deliveries.Room(count, bytes -> true, Long.MAX_VALUE), leaseTime);
    }

    public static Deliveries.Wanted wanted(Deliveries.Pick pick, Deliveries.Room room, Duration leaseTime) {
        return new Deliveries.Wanted("warehouse", pick, Deliveries.Mark.HEAD, room, leaseTime);
    }

    public static Decision cancellation(Subject subject, Decision.Routing routing, boolean erases) {
        Delivery first = subject.deliveries().get(0);
        return new Decision(
                List.of(Change.of(first, first.in(State.CANCELLED, "Cancelled", 0))),
                List.of(),
                List.of(),
                routing,
                null,
                erases);
    }
}
