package io.hermes.runtime.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.MemoryGroups;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.testkit.Yaml;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * A route that gathers, on a {@link MemoryStore} and a moved clock. Groups are reviewed late, calls fail, and pods
 * crash during them. In half of the scenarios people also act on members, and in a quarter they edit the route too.
 */
final class GatherSimulation {
    private static final int MOVES = 200;
    private static final Map<String, Rules> RULES = new ConcurrentHashMap<>();

    private record Call(Delivery leased, PlannedCall planned, List<String> members) {}

    final GatherModel model;
    final List<String> story = new ArrayList<>();

    private final MemoryStore store = new MemoryStore();
    private final MemoryGroups groups = new MemoryGroups(
            ref -> store.find(ref).map(MemoryStore.Entry::subject).orElse(null), this::applyForGroups);
    private final List<Call> calls = new ArrayList<>();
    private final Random random;
    private final GatherModel.Settings settings;
    private final boolean parallel;
    private final long meddling;
    private long now = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
    private Snapshot rules;

    GatherSimulation(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        meddling = seed % 4;
        settings = new GatherModel.Settings(
                random.nextBoolean() ? 2_000 : 5_000,
                5_000,
                3,
                random.nextBoolean(),
                any(List.of("Run", "Dead", "Cancel")).orElseThrow());
        parallel = random.nextBoolean();
        model = new GatherModel(settings);
        rules = rules("gathers", true, false);
    }

    void play() {
        for (int i = 0; i < MOVES; i++) {
            move();
        }
        rules = rules("gathers", true, false);
        for (int round = 0; round < 200 && !pending().isEmpty(); round++) {
            pending().stream()
                    .filter(row -> !row.task().route().equals("gathers"))
                    .forEach(row -> request(entry(row), new Input.Reroute(false)));
            review();
            store.select(row -> row.state() == State.READY).forEach(this::claim);
            List.copyOf(calls).forEach(call -> end(call, CallResult.Kind.SUCCEEDED));
            pass(10_000);
        }
        Promise.ALL_ENDS.require(pending().isEmpty(), () -> pending().toString());
        review();
        model.ended(id -> store.find(id).orElseThrow().status());
    }

    private List<Delivery> pending() {
        return store.select(row -> row.state().isPending());
    }

    private void move() {
        int roll = random.nextInt(100);
        if (roll < 20) {
            send();
        } else if (roll < 35) {
            review();
        } else if (roll < 55) {
            any(store.select(row -> row.state() == State.READY)).ifPresent(this::claim);
        } else if (roll < 72) {
            any(calls)
                    .ifPresent(call -> end(
                            call,
                            random.nextInt(3) > 0
                                    ? CallResult.Kind.SUCCEEDED
                                    : random.nextBoolean() ? CallResult.Kind.ERROR : CallResult.Kind.REFUSED));
        } else if (roll < 74) {
            any(calls).ifPresent(calls::remove);
        } else if (roll < 86) {
            pass(random.nextInt(20) == 0 ? 40_000 : 500L * random.nextInt(4));
        } else if (roll < 98 && meddling > 1) {
            any(store.entries()).ifPresent(this::askFor);
        } else if (meddling > 2) {
            model.regathered();
            rules = rules(
                    random.nextInt(3) == 0 ? "renamed" : "gathers", random.nextInt(4) > 0, random.nextInt(4) == 0);
            story.add("edit " + rules.rules().router().routes().get(0).name() + " "
                    + rules.rules().router().routes().get(0).spec().gather());
        }
    }

    private void send() {
        String id = "e" + store.entries().size();
        String type = random.nextBoolean() ? "a" : "b";
        int key = random.nextInt(2);
        MemoryStore.Entry entry = store.add(new Event(
                id,
                type,
                "in",
                "in",
                "k" + key,
                0,
                Instant.ofEpochMilli(now),
                Map.of(),
                Map.of(),
                Body.text(""),
                null,
                null,
                0));
        model.sent(id, type, key, now);
        Decision arrival =
                Engine.decide(Subject.arriving(entry.ref, entry.event), rules, Circuit.CLOSED, Input.ARRIVED, now);
        store.commit(entry, arrival, now);
        groups.arrived(entry.event, arrival.added(), rules, now);
        story.add(now + " sent " + id + " " + type + " k" + key);
    }

    private void askFor(MemoryStore.Entry entry) {
        request(
                entry,
                any(List.of(
                                new Input.Cancel(DeliveryFilter.UNFINISHED, "me"),
                                new Input.Erase("me"),
                                new Input.Replay(DeliveryFilter.ALL),
                                new Input.Replay(DeliveryFilter.UNFINISHED),
                                new Input.Reroute(false)))
                        .orElseThrow());
    }

    /** A request's transaction also tells the groups. */
    private void request(MemoryStore.Entry entry, Input input) {
        Decision decision = Engine.decide(entry.subject(), rules, Circuit.CLOSED, input, now);
        if (!decision.changesAnything()) {
            return;
        }
        story.add(input.getClass().getSimpleName() + " " + entry.event.id());
        if (input instanceof Input.Replay || input instanceof Input.Reroute) {
            // It resumes the whole group, with those who were cancelled from it.
            store.entries().stream()
                    .filter(other -> !other.erased)
                    .forEach(other -> model.withdrawn(other.event.id(), false));
        } else {
            model.withdrawn(entry.event.id(), true);
        }
        if (!(input instanceof Input.Cancel)) {
            model.regathered();
        }
        commit(entry, decision);
        groups.review(rules, now);
    }

    private Snapshot rules(String name, boolean gathers, boolean suspended) {
        String gather = "gather: {key: '${key}', quiet: %dms, atMost: %dms, maxSize: %d, all: [%s], onTimeout: %s},"
                .formatted(
                        settings.quiet(),
                        settings.atMost(),
                        settings.maxSize(),
                        settings.join() ? "a, b" : "",
                        settings.onTimeout());
        String actions = GatherModel.ACTIONS.stream()
                .map(action -> "{name: " + action
                        + ", executorRef: {name: out}, body: {text: \"${events.map(e, e.event_id).join(' ')}\"}}")
                .collect(Collectors.joining(", "));
        String yaml = Yaml.executor("out", "log: {}, retry: {delays: [1s, 1s]}")
                + Yaml.route(
                        name,
                        "match: {collectors: [in]}, %s suspend: %b, %s, actions: [%s]"
                                .formatted(
                                        gathers ? gather : "",
                                        suspended,
                                        parallel
                                                ? "actionOrder: Parallel"
                                                : "ordering: {key: '${key}', onDead: Continue}",
                                        actions));
        return Snapshot.of(RULES.computeIfAbsent(yaml, Rules::parse), 0);
    }

    private void review() {
        store.select(row -> row.state() == State.READY || row.state() == State.PARKED)
                .forEach(row -> decide(row, Input.REVIEW));
        store.select(Delivery::awaitsCall)
                .forEach(row -> commit(
                        entry(row),
                        Engine.decide(
                                entry(row).subject(), rules, Circuit.CLOSED, new Input.LeasesEnded(Set.of()), now)));
        for (int rounds = 0; groups.review(rules, now); rounds++) {
            Promise.ALL_ENDS.require(rounds < 10, () -> "groups are reviewed without end");
        }
    }

    private void pass(long millis) {
        calls.forEach(call -> store.renew(call.leased(), now + millis));
        now += millis;
        store.wake(now);
    }

    private void claim(Delivery ready) {
        Delivery leased = store.lease(ready, now);
        PlannedCall planned = decide(leased, Input.DUE).call();
        if (planned != null) {
            List<String> members = List.of(planned.body().asText().split(" "));
            story.add("call " + leased.task().action() + " " + members);
            model.called(leased.task().action(), planned.idempotencyKey(), members);
            calls.add(new Call(leased, planned, members));
        }
    }

    private void end(Call call, CallResult.Kind kind) {
        calls.remove(call);
        if (kind == CallResult.Kind.SUCCEEDED) {
            model.accepted(call.leased().task().action(), call.planned().idempotencyKey(), call.members());
        }
        decide(
                call.leased(),
                new Input.CallEnded(
                        call.planned().step(),
                        CallResult.of(kind, kind == CallResult.Kind.SUCCEEDED ? "" : kind.name(), new byte[0]),
                        now));
    }

    private Decision decide(Delivery delivery, Input input) {
        Decision decision =
                Engine.decide(Subject.of(delivery, () -> groups.eventOf(delivery)), rules, Circuit.CLOSED, input, now);
        commit(entry(delivery), decision);
        return decision;
    }

    private void commit(MemoryStore.Entry entry, Decision decision) {
        if (store.commit(entry, decision, now) && decision.changesAnything()) {
            groups.applied(decision.changes(), decision.added());
            observe(entry);
        }
    }

    private void applyForGroups(List<Change> changes) {
        for (Change change : changes) {
            MemoryStore.Entry entry = entry(change.before());
            assertThat(store.commit(entry, new Decision(List.of(change), List.of(), List.of(), null, null, false), now))
                    .as("its fence holds")
                    .isTrue();
            if (change.attempt() != null && change.attempt().reason().equals(Seat.TIMEOUT)) {
                model.timedOut(entry.event.id());
            }
        }
        changes.forEach(change -> observe(entry(change.before())));
    }

    private void observe(MemoryStore.Entry entry) {
        story.add(entry.event.id() + " "
                + entry.rows.stream()
                        .map(row -> String.join(
                                " ",
                                row.task().route(),
                                row.task().action(),
                                row.state().stored(),
                                row.reason()))
                        .toList());
        model.stands(entry.event.id(), entry.status());
    }

    private MemoryStore.Entry entry(Delivery delivery) {
        return store.find(delivery.event()).orElseThrow();
    }

    private <T> Optional<T> any(List<T> choices) {
        return choices.isEmpty() ? Optional.empty() : Optional.of(choices.get(random.nextInt(choices.size())));
    }
}
