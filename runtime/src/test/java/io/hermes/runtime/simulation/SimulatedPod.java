package io.hermes.runtime.simulation;

import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Batches;
import io.hermes.rules.engine.Breaker;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Step;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Sweep;
import io.hermes.runtime.simulation.ExecutorConfig.Trait;
import io.hermes.runtime.store.Rate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out the engine's decisions as a pod does, but step by step and on one thread. */
final class SimulatedPod {
    private static final Rate RATE = Rate.of(1, Duration.ofMillis(ExecutorConfig.RATE_PERIOD_MILLIS));

    /**
     * A call that has not been reported.
     *
     * @param breaker null where a queue's consumer holds the delivery
     */
    record OpenCall(
            Call call,
            List<Delivery> deliveries,
            List<Step> steps,
            @Nullable Breaker breaker,
            long startedAt) {}

    private final SimulatedCluster cluster;
    private final MemoryStore store;
    private final Map<String, Breaker> breakers = new HashMap<>();
    private final List<OpenCall> calls = new ArrayList<>();
    private Config config = new Config(List.of(), List.of());
    private Snapshot snapshot = Snapshot.of(Rules.NONE, 0);
    private int version;
    boolean frozen;

    SimulatedPod(SimulatedCluster cluster, MemoryStore store) {
        this.cluster = cluster;
        this.store = store;
    }

    int version() {
        return version;
    }

    void load(int newVersion) {
        Config next = cluster.model.versions().get(newVersion);
        Rules rules = cluster.rules(newVersion);
        for (ExecutorConfig executor : next.executors()) {
            if (!config.executors().contains(executor)) {
                breakers.put(
                        executor.name(),
                        new Breaker(
                                rules.executor(executor.name()).orElseThrow().circuitBreaker()));
            }
        }
        config = next;
        version = newVersion;
        snapshot = Snapshot.of(rules, version);
    }

    /** Tells the store that it lives, and keeps its leases. */
    void announce() {
        store.announce(version, cluster.now());
        calls.forEach(call -> call.deliveries().stream()
                .filter(member -> !isFollower(member))
                .forEach(leased -> store.renew(leased, cluster.now())));
    }

    void readOtherRevisions() {
        int sameUpTo = store.highestAnnounced(
                other -> other == version || cluster.model.versions().get(other).equals(config));
        snapshot = new Snapshot(snapshot.rules(), version, sameUpTo, store.newestRunning(cluster.now()));
    }

    Decision decide(Subject subject, Input input) {
        return Engine.decide(subject, snapshot, Circuit.CLOSED, input, cluster.now());
    }

    private Decision decide(Delivery delivery, Circuit circuit, Input input) {
        Subject subject =
                Subject.of(delivery, () -> store.find(delivery.event()).orElseThrow().event);
        return Engine.decide(subject, snapshot, circuit, input, cluster.now());
    }

    private Circuit circuit(String executor) {
        boolean hasBreaker = config.executor(executor)
                .filter(found -> !found.has(Trait.QUEUE))
                .isPresent();
        return hasBreaker ? breakers.get(executor).circuit(cluster.now()) : Circuit.CLOSED;
    }

    void review() {
        store.select(row -> row.awaitsCall() && row.dueAt() <= cluster.now()).forEach(row -> close(row, Set.of()));
        for (Delivery seen : store.select(row -> row.state() == State.READY || row.state() == State.PARKED)) {
            Circuit circuit = circuit(seen.executor());
            String parkedFor = seen.state() == State.PARKED ? seen.reason() : "";
            if (Sweep.of(seen.task(), parkedFor, snapshot, circuit, cluster.now())
                    .filter(sweep -> sweep.includes(seen))
                    .isPresent()) {
                Decision decision = decide(seen, circuit, Input.REVIEW);
                if (!decision.changes().isEmpty()) {
                    cluster.commit(seen, decision, version);
                }
            }
        }
    }

    private void close(Delivery cancelled, Set<Long> endedLeases) {
        Subject subject = store.find(cancelled.event()).orElseThrow().subject();
        Decision decision = decide(
                subject,
                isFollower(cancelled)
                        ? new Input.FollowersEnded(List.of(cancelled))
                        : new Input.LeasesEnded(endedLeases));
        if (decision.changesAnything()) {
            cluster.commit(cancelled, decision, version);
        }
    }

    void startCalls() {
        for (ExecutorConfig executor : config.executors()) {
            boolean goOn = !executor.has(Trait.SUSPENDED);
            while (goOn) {
                goOn = startCall(executor);
            }
        }
    }

    /** Claims what one call can carry, and says whether another claim could find more. */
    private boolean startCall(ExecutorConfig executor) {
        Breaker breaker = executor.has(Trait.QUEUE) ? null : breakers.get(executor.name());
        Circuit circuit = circuit(executor.name());
        if (breaker != null
                && calls.stream().filter(call -> call.breaker() == breaker).count()
                        >= breaker.limit(ExecutorConfig.CONCURRENCY)) {
            return false;
        }
        List<Delivery> claimed = claim(executor, circuit);
        List<Delivery> members = new ArrayList<>();
        List<PlannedCall> planned = new ArrayList<>();
        for (Delivery leased : claimed) {
            Decision decision = decide(leased, circuit, Input.DUE);
            if (decision.call() == null) {
                cluster.commit(leased, decision, version);
            } else if (members.isEmpty()
                    || Batches.mayJoin(members.get(0), members.size(), leased, ExecutorConfig.BATCH_SIZE)) {
                members.add(leased);
                planned.add(decision.call());
                for (Delivery follower : followers(leased, executor, circuit, members.size())) {
                    PlannedCall call = decide(follower, circuit, Input.DUE).call();
                    if (call == null) {
                        break;
                    }
                    members.add(follower);
                    planned.add(call);
                }
            } else {
                release(leased);
            }
        }
        if (members.isEmpty()) {
            return !claimed.isEmpty();
        } else if (executor.has(Trait.RATE_LIMITED) && !store.takePermit(executor.name(), RATE, cluster.now())) {
            members.stream().filter(member -> !isFollower(member)).forEach(this::release);
            return false;
        }
        List<Call.Item> items = planned.stream()
                .map(call -> Call.Item.of((Map<?, ?>) call.body().payload(), call.idempotencyKey()))
                .toList();
        var open = new OpenCall(
                cluster.call(executor.name(), items, version),
                members,
                Lists.transform(planned, PlannedCall::step),
                breaker,
                cluster.now());
        if (breaker == null) {
            cluster.pulled.add(open);
        } else {
            breaker.started(members.get(0));
            calls.add(open);
        }
        return true;
    }

    private List<Delivery> followers(Delivery head, ExecutorConfig executor, Circuit circuit, int taken) {
        return executor.batches() && Batches.mayLead(head, snapshot, circuit)
                ? Batches.followers(
                        head,
                        store.others(head),
                        Math.min(ExecutorConfig.BATCH_SIZE, head.batchLimit()) - taken + 1,
                        snapshot,
                        cluster.now())
                : List.of();
    }

    private static boolean isFollower(Delivery member) {
        return member.state() == State.BLOCKED;
    }

    private List<Delivery> claim(ExecutorConfig executor, Circuit circuit) {
        List<Delivery> ready =
                store.select(row -> row.state() == State.READY && row.executor().equals(executor.name()));
        if (ready.isEmpty()) {
            return ready;
        }
        ready.sort(Comparator.comparingLong(Delivery::dueAt));
        List<Delivery> untried = circuit.isOpen() && circuit.admitsUntried()
                ? ready.stream().filter(Delivery::isUntried).toList()
                : List.of();
        List<Delivery> admitted =
                circuit.down() && !untried.isEmpty() ? Lists.reverse(untried) : circuit.admitsRetry() ? ready : untried;
        int count = executor.batches() && !circuit.down() ? ExecutorConfig.BATCH_SIZE : 1;
        return admitted.stream()
                .limit(count)
                .map(row -> store.lease(row, cluster.now()))
                .toList();
    }

    private void release(Delivery leased) {
        cluster.commit(
                leased,
                new Decision(List.of(Change.release(leased)), List.of(), List.of(), null, null, false),
                version);
    }

    /** Ends its own calls, and takes the consumers' acks and nacks. A consumer that is away sends none. */
    void endCalls() {
        calls.forEach(this::end);
        calls.clear();
        cluster.pulled.stream()
                .filter(open -> open.call().result().compareTo(CallResult.Kind.NO_ANSWER) < 0)
                .forEach(this::end);
        cluster.pulled.clear();
    }

    private void end(OpenCall open) {
        Call call = open.call();
        Breaker breaker = open.breaker();
        if (breaker != null) {
            breaker.ended(open.deliveries(), call.result(), cluster.now());
        }
        Circuit circuit = breaker == null ? Circuit.CLOSED : breaker.circuit(cluster.now());
        byte[] answer = cluster.targets.answer(call, true);
        var result = new CallResult(
                call.result(),
                call.result().name(),
                "",
                answer,
                answer,
                Duration.ZERO,
                call.items().size());
        Set<Long> heldUp = new HashSet<>();
        cluster.together(() -> {
            for (int i = 0; i < call.items().size(); i++) {
                Delivery leased = open.deliveries().get(i);
                if (store.find(leased.event()).isPresent()) {
                    var ended = new Input.CallEnded(
                            breaker == null ? null : open.steps().get(i), result, open.startedAt());
                    boolean behind =
                            isFollower(leased) && heldUp.contains(leased.order().queue());
                    Decision decision = decide(leased, circuit, behind ? new Input.HeldUp(ended) : ended);
                    if (Batches.holdsUp(decision.change())) {
                        heldUp.add(leased.order().queue());
                    }
                    cluster.report(call.items().get(i), leased, decision, version);
                    close(leased, Set.of(leased.fence()));
                }
            }
        });
    }
}
