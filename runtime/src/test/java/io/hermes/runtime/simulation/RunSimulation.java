package io.hermes.runtime.simulation;

import com.google.common.collect.Iterables;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Pods whose attempts are runs, on a {@link MemoryStore} and a moved clock. What a pod does is a series of steps, one for
 * each transaction or request. Other pods, people and the cluster act between any two, and a crash drops the rest.
 */
final class RunSimulation {
    private static final int MOVES = 400;
    private static final Duration TIMEOUT = Duration.ofMillis(RunModel.TIMEOUT_MILLIS);
    private static final List<String> EXECUTORS = List.of("a", "b");
    private static final Map<String, Rules> RULES = new ConcurrentHashMap<>();

    /** One step, which gives the next or null. */
    private interface Work {
        Work step();
    }

    final RunModel model = new RunModel();
    /** Each change of an event's deliveries, to explain a failure. */
    final List<String> story = new ArrayList<>();

    private final MemoryStore store = new MemoryStore();
    private final Map<String, Run> runs = new TreeMap<>();
    private final List<Work> busy = new ArrayList<>();
    private final Random random;
    private long now = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
    private String route = "first";
    private Snapshot rules = rules("a", false);
    private boolean calm;

    RunSimulation(long seed) {
        random = new Random(seed);
    }

    void play() {
        for (int i = 0; i < MOVES; i++) {
            move();
        }
        calm = true;
        rules = rules("a", false);
        for (int round = 0; round < 500 && !isOver(); round++) {
            store.entries().stream()
                    .filter(entry -> entry.status() == EventStatus.PENDING && !entry.routes.contains(route))
                    .forEach(entry -> request(entry, new Input.Reroute(false)));
            review();
            store.select(row -> row.state() == State.READY).forEach(this::claim);
            finishAll();
            List.copyOf(runs.values()).forEach(this::follow);
            // Only what is still wanted ends by itself, so all else must be deleted.
            model.jobs.values().stream()
                    .filter(job -> job.phase == Run.Phase.RUNNING && !job.deleted && isPending(job.event))
                    .forEach(job -> model.end(job, Run.Phase.SUCCEEDED));
            model.jobs.values().removeIf(job -> job.deleted);
            pass(5_000);
        }
        Promise.ALL_ENDS.require(
                isOver(),
                () -> runs.values() + " " + store.select(row -> row.state().isPending()));
        Promise.CANCELLED_STAYS_CANCELLED.require(
                model.jobs.values().stream().noneMatch(job -> job.phase == Run.Phase.RUNNING),
                () -> "a Job runs on that nobody follows");
    }

    private boolean isOver() {
        return runs.isEmpty() && store.select(row -> row.state().isPending()).isEmpty();
    }

    private void move() {
        now++;
        int roll = random.nextInt(100);
        if (roll < 45) {
            any(busy).ifPresent(this::step);
        } else if (roll < 57) {
            any(store.select(row -> row.state() == State.READY)).ifPresent(this::claim);
        } else if (roll < 69) {
            any(runs.values()).ifPresent(this::follow);
        } else if (roll < 77) {
            any(model.jobs.keySet()).ifPresent(this::control);
        } else if (roll < 82) {
            send();
        } else if (roll < 85) {
            any(busy).ifPresent(busy::remove);
        } else if (roll < 90) {
            any(store.entries()).ifPresent(this::askFor);
        } else if (roll < 91) {
            edit();
        } else if (roll < 94) {
            review();
        } else {
            pass(random.nextInt(4) == 0 ? 40_000 : 2_000);
        }
    }

    private void send() {
        String id = "e" + store.entries().size();
        int key = random.nextInt(4);
        MemoryStore.Entry entry = store.add(new Event(
                id,
                "push",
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
        model.sent(id, key);
        commit(
                entry,
                Engine.decide(Subject.arriving(entry.ref, entry.event), rules, Circuit.CLOSED, Input.ARRIVED, now));
    }

    private void control(String name) {
        RunModel.Job job = model.jobs.get(name);
        if (job.deleted) {
            model.jobs.remove(name);
        } else if (job.phase == Run.Phase.RUNNING) {
            model.end(job, random.nextInt(3) == 0 ? Run.Phase.FAILED : Run.Phase.SUCCEEDED);
        }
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

    private void request(MemoryStore.Entry entry, Input input) {
        boolean hadEnded = entry.status() != EventStatus.PENDING;
        Decision decision = Engine.decide(entry.subject(), rules, Circuit.CLOSED, input, now);
        if (decision.changesAnything()) {
            if (hadEnded) {
                model.replayed(entry.event.id());
            } else if (input instanceof Input.Reroute) {
                model.rerouted(entry.event.id());
            }
            commit(entry, decision);
        }
    }

    private void edit() {
        String executor = any(EXECUTORS).orElseThrow();
        if (executor.equals("b")) {
            model.actionMoved();
        }
        route = random.nextInt(3) == 0 ? "second" : route;
        rules = rules(executor, random.nextInt(4) == 0);
    }

    private Snapshot rules(String executor, boolean suspended) {
        String yaml = EXECUTORS.stream()
                        .map(name -> Yaml.executor(name, "log: {}, retry: {delays: [1s, 1s]}"))
                        .collect(Collectors.joining())
                + Yaml.route(route, """
                match: {collectors: [in]}, suspend: %b, ordering: {key: "${key}", group: all, onDead: Continue},
                actions: [{name: build, executorRef: {name: %s}}, {name: test, executorRef: {name: a}}]""".formatted(suspended, executor));
        return Snapshot.of(RULES.computeIfAbsent(yaml, Rules::parse), 0);
    }

    private void review() {
        store.select(row -> row.state() == State.READY || row.state() == State.PARKED)
                .forEach(row -> decide(row, Input.REVIEW));
        for (MemoryStore.Entry entry : store.entries()) {
            commit(entry, Engine.decide(entry.subject(), rules, Circuit.CLOSED, new Input.LeasesEnded(Set.of()), now));
        }
    }

    /** A request ends or times out long before this much time has passed. */
    private void pass(long millis) {
        finishAll();
        now += millis;
        store.wake(now);
    }

    private void finishAll() {
        while (!busy.isEmpty()) {
            step(any(busy).orElseThrow());
        }
    }

    private void step(Work work) {
        busy.remove(work);
        Work next = work.step();
        if (next != null) {
            busy.add(next);
        }
    }

    /** As a lane and its RunStart do. */
    private void claim(Delivery ready) {
        Delivery leased = store.lease(ready, now);
        if (decide(leased, Input.DUE).call() == null) {
            return;
        }
        Work admit = () -> {
            Run run = Run.of(leased, new Run.Target("Job", Run.idOf(leased), ""), now, TIMEOUT);
            Run.Admission admission = run.admission(runs.values(), RunModel.CONCURRENCY);
            if (!holds(leased)) {
                return null;
            } else if (admission != Run.Admission.NEW && admission != Run.Admission.IN_DOUBT) {
                return settle(leased, new Input.RunAdmitted(runs.getOrDefault(run.id(), run), admission));
            }
            runs.put(run.id(), run);
            return () -> create(leased, run, admission);
        };
        busy.add(admit);
    }

    private Work create(Delivery leased, Run run, Run.Admission admission) {
        int roll = calm ? 9 : random.nextInt(10);
        var unavailable = new CallResult(
                CallResult.Kind.NO_CONNECTION, "ApiUnreachable", "", new byte[0], new byte[0], Duration.ZERO, 1, true);
        Work failed = settle(leased, new Input.CallEnded(null, unavailable, now));
        boolean isNew = !model.jobs.containsKey(run.id());
        if (roll == 0 && isNew) { // A quota refuses it.
            return () -> {
                if (admission == Run.Admission.NEW) {
                    forget(run);
                }
                return failed;
            };
        } else if (roll != 1 && isNew) {
            model.create(
                    run.id(),
                    new RunModel.Job(entry(leased).event.id(), leased.task(), run.startedAt()),
                    this::isPending);
        }
        if (roll <= 2) { // The request or its answer is lost.
            return failed;
        }
        return () -> {
            runs.compute(
                    run.id(),
                    (id, stored) -> stored != null ? stored.confirmedAs("") : isNew ? run.confirmedAs("") : null);
            return settle(leased, new Input.RunAdmitted(run, admission));
        };
    }

    private Work settle(Delivery delivery, Input input) {
        return () -> {
            decide(delivery, input);
            return null;
        };
    }

    /** As a RunFollower does, which reads the run before its delivery. */
    private void follow(Run run) {
        Work read = () -> {
            Delivery owner = ownerOf(run);
            if (owner == null) {
                return () -> ownerOf(run) != null
                                || runs.computeIfPresent(run.id(), (id, stored) -> stored.abandoned()) == null
                        ? null
                        : () -> stop(run);
            }
            return owner.state() == State.LEASED ? null : () -> look(run, owner);
        };
        busy.add(read);
    }

    private Delivery ownerOf(Run run) {
        return run.stopping()
                ? null
                : Iterables.getFirst(
                        store.select(row -> row.state().isPending()
                                && row.event().equals(run.event())
                                && Run.idOf(row).equals(run.id())),
                        null);
    }

    private Work look(Run run, Delivery owner) {
        long lookedAt = now;
        RunModel.Job job = model.jobs.get(run.id());
        Run.Phase phase =
                !calm && random.nextInt(8) == 0 ? Run.Phase.UNKNOWN : job == null ? Run.Phase.ABSENT : job.phase;
        CallResult result = CallResult.of(
                phase == Run.Phase.SUCCEEDED ? CallResult.Kind.SUCCEEDED : CallResult.Kind.ERROR,
                phase.name().toLowerCase(Locale.ROOT),
                new byte[0]);
        return () -> {
            if (phase == Run.Phase.RUNNING) {
                runs.computeIfPresent(run.id(), (id, stored) -> stored.confirmedAs(""));
            }
            return () -> {
                Decision decision = ask(owner, new Input.RunSeen(run, phase, result, lookedAt));
                if (!decision.changesAnything() && run.isOver(phase, lookedAt)) {
                    forget(run);
                } else if (decision.changesAnything() && holds(owner)) {
                    commit(entry(owner), decision);
                    if (run.isOver(phase, lookedAt)) {
                        runs.remove(run.id());
                    }
                }
                return null;
            };
        };
    }

    private Work stop(Run run) {
        long lookedAt = now;
        if (model.jobs.containsKey(run.id())) {
            model.delete(run.id(), now);
            return null;
        }
        return () -> {
            if (run.isOver(Run.Phase.ABSENT, lookedAt)) {
                forget(run);
            }
            return null;
        };
    }

    private void forget(Run run) {
        runs.computeIfPresent(
                run.id(),
                (id, stored) ->
                        stored.startedAt() == run.startedAt() && stored.confirmed() == run.confirmed() ? null : stored);
    }

    private Decision ask(Delivery delivery, Input input) {
        return Engine.decide(Subject.of(delivery, () -> entry(delivery).event), rules, Circuit.CLOSED, input, now);
    }

    private Decision decide(Delivery delivery, Input input) {
        Decision decision = ask(delivery, input);
        commit(entry(delivery), decision);
        return decision;
    }

    private void commit(MemoryStore.Entry entry, Decision decision) {
        store.commit(entry, decision, now);
        if (decision.changesAnything()) {
            story.add(entry.event.id() + " "
                    + entry.rows.stream()
                            .map(row -> String.join(
                                    " ",
                                    row.task().route(),
                                    row.task().action(),
                                    row.executor(),
                                    row.state().stored(),
                                    row.reason(),
                                    Run.idOf(row)))
                            .toList());
        }
        if (entry.rows.stream().anyMatch(row -> !row.state().isPending())) {
            model.givenUp(entry.event.id());
        }
        model.stands(entry.event.id(), entry.status());
    }

    private boolean holds(Delivery delivery) {
        return entry(delivery).rows.stream().anyMatch(row -> row.fence() == delivery.fence());
    }

    private boolean isPending(String event) {
        return store.find(event).orElseThrow().status() == EventStatus.PENDING;
    }

    private MemoryStore.Entry entry(Delivery delivery) {
        return store.find(delivery.event()).orElseThrow();
    }

    private <T> Optional<T> any(Collection<T> choices) {
        return choices.isEmpty()
                ? Optional.empty()
                : Optional.of(Iterables.get(choices, random.nextInt(choices.size())));
    }
}
