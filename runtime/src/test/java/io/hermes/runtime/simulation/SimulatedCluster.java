package io.hermes.runtime.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.MemoryCancelKeys;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Undo;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Several pods on one {@link MemoryStore} and a moved clock. */
final class SimulatedCluster implements Deployment {
    private static final int MOST_COMMITS_AT_ONE_TIME = 2_000;

    final Model model;
    final Targets targets;
    /** What consumers hold, which outlives the pod that gave it to them. */
    final List<SimulatedPod.OpenCall> pulled = new ArrayList<>();

    private final MemoryStore store = new MemoryStore();
    private final MemoryCancelKeys cancelKeys = new MemoryCancelKeys();
    private final List<Rules> compiled = new ArrayList<>();
    private final List<SimulatedPod> pods = new ArrayList<>();
    private long now = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
    private int commitsAtThisTime;

    SimulatedCluster(int podCount, Model model) {
        this.model = model;
        targets = model.targets;
        for (int i = 0; i < podCount; i++) {
            pods.add(newPod());
        }
    }

    long now() {
        return now;
    }

    Rules rules(int version) {
        while (compiled.size() <= version) {
            compiled.add(ConfigCompiler.rules(
                    model.versions().get(compiled.size()), Iterables.getLast(compiled, Rules.NONE)));
        }
        return compiled.get(version);
    }

    @Override
    public void make(Move move) {
        moveClockTo(now + 1);
        if (move instanceof Move.Send send) {
            awake(send.pod()).ifPresent(pod -> receive(pod, send.event()));
        } else if (move instanceof Move.Wait wait) {
            work(now + wait.seconds() * 1000);
        } else if (move instanceof Move.StartCalls start) {
            awake(start.pod()).ifPresent(SimulatedPod::startCalls);
        } else if (move instanceof Move.EndCalls end) {
            awake(end.pod()).ifPresent(SimulatedPod::endCalls);
        } else if (move instanceof Move.Crash crash) {
            pods.set(crash.pod() % pods.size(), newPod());
        } else if (move instanceof Move.Pause pause) {
            pods.get(pause.pod() % pods.size()).frozen = true;
        } else if (move instanceof Move.Resume resume) {
            pods.get(resume.pod() % pods.size()).frozen = false;
        } else if (move instanceof Move.Apply apply) {
            boolean everywhere = apply.pod() == null && isUniform();
            model.edited(apply.edit(), everywhere);
            (apply.pod() == null ? awake() : awake(apply.pod()).stream().toList()).forEach(pod -> pod.load(newest()));
        } else if (move instanceof Move.FinishRollout) {
            awake().forEach(pod -> pod.load(newest()));
        } else if (move instanceof Move.Request request) {
            awake(request.pod())
                    .ifPresent(pod -> store.find(request.event()).ifPresent(entry -> carryOut(request, pod, entry)));
        }
    }

    private void receive(SimulatedPod pod, SentEvent sent) {
        boolean duplicate = store.find(sent.id()).isPresent();
        MemoryStore.Entry entry = store.find(sent.id())
                .orElseGet(() -> store.add(new Event(
                        sent.id(),
                        sent.type(),
                        "in",
                        "in",
                        "",
                        0,
                        Instant.ofEpochMilli(now),
                        Map.of(),
                        Map.of(),
                        Body.of(sent.json().getBytes(UTF_8), Body.JSON),
                        null,
                        null,
                        0)));
        Decision decision =
                duplicate ? Decision.NONE : pod.decide(Subject.arriving(entry.ref, entry.event), Input.ARRIVED);
        store.commit(entry, decision, now);
        model.accepted(sent, duplicate, entry.view(), pod.version());
        cancelByEvents(entry, decision, pod.version());
    }

    /** Gives the engine what a store gives it in the same transaction as this decision. */
    private void cancelByEvents(MemoryStore.Entry decided, Decision decision, int version) {
        if (decision.erases()) {
            cancelKeys.forget(decided.ref);
        }
        Set<MemoryStore.Entry> changed = new LinkedHashSet<>(List.of(decided));
        for (MemoryCancelKeys.Due due : cancelKeys.add(decided.ref, decision.cancelKeys())) {
            MemoryStore.Entry entry = store.find(due.event()).orElseThrow();
            EventView before = entry.view();
            Decision cancellation = Engine.decide(entry.ref, before.deliveries(), due.input(), now);
            if (cancellation.changesAnything()) {
                store.commit(entry, cancellation, now);
                model.cancelledByEvent(due.input().route(), before, entry.view(), version);
                changed.add(entry);
            }
        }
        model.overTime().committed();
        changed.forEach(entry -> endWaits(entry, version));
    }

    private void endWaits(MemoryStore.Entry entry, int version) {
        if (entry.rows.stream().anyMatch(RouteWaits::waits)) {
            store.commit(entry, Engine.decide(entry.ref, List.copyOf(entry.rows), Input.OTHERS_CHANGED, now), now);
            model.stored(entry.view(), version);
        }
    }

    private void carryOut(Move.Request request, SimulatedPod pod, MemoryStore.Entry entry) {
        EventView before = entry.view();
        Decision decision = pod.decide(entry.subject(), request.input());
        List<String> routes = entry.routes;
        store.commit(entry, decision, now);
        boolean diedAtOnce = Stream.concat(
                        decision.added().stream(),
                        decision.changes().stream().flatMap(change -> change.after().stream()))
                .anyMatch(row -> row.state() == State.DEAD);
        // The record of a success that a reroute has carried over to a new route is true, so an abort leaves it.
        boolean carriedOver =
                decision.notes().stream().anyMatch(note -> note.attempt().outcome() == Attempt.Outcome.SUCCEEDED);
        if (request.aborted() && decision.changesAnything() && !diedAtOnce && !carriedOver) {
            var putBack = new Input.PutBack(Undo.of(before.deliveries(), decision), Set.of());
            store.putBack(entry, pod.decide(entry.subject(), putBack), now);
            entry.routes = routes;
            RequestChecks.checkPutBack(before, entry.view());
            model.stored(entry.view(), pod.version());
            endWaits(entry, pod.version());
        } else {
            model.requested(request, before, decision.changesAnything(), entry.view(), pod.version());
            cancelByEvents(entry, decision, pod.version());
        }
    }

    Call call(String executor, List<Call.Item> items, int version) {
        var call = new Call(executor, items, targets.result(executor, items), version);
        model.called(call);
        return call;
    }

    void commit(Delivery delivery, Decision decision, int version) {
        MemoryStore.Entry entry = store.find(delivery.event()).orElseThrow();
        commit(entry, decision);
        model.stored(entry.view(), version);
        endWaits(entry, version);
    }

    void together(Runnable commits) {
        store.together(now, commits);
    }

    void report(Call.Item item, Delivery leased, Decision decision, int version) {
        MemoryStore.Entry entry = store.find(leased.event()).orElseThrow();
        model.reported(item, commit(entry, decision));
        model.stored(entry.view(), version);
        endWaits(entry, version);
    }

    private boolean commit(MemoryStore.Entry entry, Decision decision) {
        Promise.ALL_ENDS.require(
                ++commitsAtThisTime < MOST_COMMITS_AT_ONE_TIME, () -> "a pod spins on " + entry.view());
        return store.commit(entry, decision, now);
    }

    private void work(long until) {
        long from = now;
        workUntilIdle();
        while (now < until) {
            moveClockTo(Deployment.nextStop(store.select(row -> true), from, now, until));
            workUntilIdle();
        }
        forgetOldEvents();
        if (isUniform()) {
            model.idle(Lists.transform(store.entries(), MemoryStore.Entry::view));
        }
    }

    private void workUntilIdle() {
        long before;
        do {
            before = model.changes();
            for (SimulatedPod pod : awake()) {
                pod.endCalls();
                pod.review();
                pod.startCalls();
            }
        } while (model.changes() != before);
    }

    private void moveClockTo(long time) {
        now = time;
        commitsAtThisTime = 0;
        List<SimulatedPod> awake = awake();
        awake.forEach(SimulatedPod::announce);
        awake.forEach(SimulatedPod::readOtherRevisions);
        if (!awake.isEmpty()) {
            store.wake(now);
        }
        model.timeIs(now, store.newestRunning(now));
    }

    private void forgetOldEvents() {
        store.entries().removeIf(entry -> {
            boolean old = now - entry.changedAt > Model.RETENTION_MILLIS
                    && entry.status().compareTo(EventStatus.PENDING) > 0
                    && entry.rows.stream().noneMatch(Delivery::awaitsCall);
            if (old) {
                model.forgotten(entry.event.id());
                cancelKeys.forget(entry.ref);
            }
            return old;
        });
    }

    private SimulatedPod newPod() {
        var pod = new SimulatedPod(this, store);
        pod.load(newest());
        return pod;
    }

    private int newest() {
        return model.versions().size() - 1;
    }

    private boolean isUniform() {
        return pods.stream().allMatch(pod -> !pod.frozen && pod.version() == newest());
    }

    private List<SimulatedPod> awake() {
        List<SimulatedPod> awake = new ArrayList<>(pods);
        awake.removeIf(pod -> pod.frozen);
        return awake;
    }

    private Optional<SimulatedPod> awake(int number) {
        return Optional.of(pods.get(number % pods.size())).filter(pod -> !pod.frozen);
    }
}
