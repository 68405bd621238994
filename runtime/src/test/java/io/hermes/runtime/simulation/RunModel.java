package io.hermes.runtime.simulation;

import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A cluster's objects, and the promises about them. It is written from the docs, and calls nothing in the engine. Each
 * event has a chain of the actions build and test.
 */
final class RunModel {
    static final int CONCURRENCY = 2;
    static final long TIMEOUT_MILLIS = 60_000;

    /** One object. It is unfinished until it has ended or is gone. */
    static final class Job {
        final String event;
        final Task task;
        final long firstAskedAt;
        Run.Phase phase = Run.Phase.RUNNING;
        boolean deleted;
        boolean replayed;

        Job(String event, Task task, long firstAskedAt) {
            this.event = event;
            this.task = task;
            this.firstAskedAt = firstAskedAt;
        }
    }

    /** Those that the cluster has now, by name. */
    final Map<String, Job> jobs = new TreeMap<>();

    private final List<Job> made = new ArrayList<>();
    private final Set<String> succeeded = new HashSet<>();
    private final Map<String, Integer> keys = new LinkedHashMap<>();
    private final Set<String> givenUp = new HashSet<>();
    private final Set<Integer> reorderedKeys = new HashSet<>();
    private boolean movedToAnotherExecutor;

    void sent(String event, int key) {
        keys.put(event, key);
    }

    /** It was cancelled or erased, or has had a dead letter. */
    void givenUp(String event) {
        givenUp.add(event);
    }

    void replayed(String event) {
        reorderedKeys.add(keys.get(event));
        made.stream().filter(job -> job.event.equals(event)).forEach(job -> job.replayed = true);
    }

    /** Under another route, an action on another executor counts as a new one. */
    void rerouted(String event) {
        reorderedKeys.add(keys.get(event));
        if (movedToAnotherExecutor) {
            replayed(event);
        }
    }

    void actionMoved() {
        movedToAnotherExecutor = true;
    }

    void create(String name, Job job, Predicate<String> isPending) {
        List<Job> unfinished = jobs.values().stream()
                .filter(other -> other.phase == Run.Phase.RUNNING)
                .toList();
        int key = keys.get(job.event);
        Promise.RATE_LIMITS_HOLD.require(
                unfinished.stream()
                                .filter(other -> other.task.executor().equals(job.task.executor()))
                                .count()
                        < CONCURRENCY,
                () -> name + " is one more than concurrency allows");
        Promise.EVENTS_KEEP_THEIR_ORDER.require(
                unfinished.stream()
                        .noneMatch(other -> keys.get(other.event) == key
                                && (!other.event.equals(job.event)
                                        || other.task.action().equals(job.task.action()))),
                () -> name + " runs beside another of its key");
        Promise.EVENTS_KEEP_THEIR_ORDER.require(
                reorderedKeys.contains(key)
                        || keys.keySet().stream()
                                .takeWhile(event -> !event.equals(job.event))
                                .noneMatch(event -> keys.get(event) == key && isPending.test(event)),
                () -> name + " goes before an earlier event");
        Promise.CHAINS_KEEP_THEIR_ORDER.require(
                job.task.action().equals("build") || succeeded.contains(job.event + " build"),
                () -> name + " starts before build has succeeded");
        Promise.FINISHED_ACTIONS_ARE_NOT_REPEATED.require(
                made.stream()
                        .noneMatch(other -> other.event.equals(job.event)
                                && other.task.action().equals(job.task.action())
                                && other.phase == Run.Phase.SUCCEEDED
                                && !other.deleted
                                && !other.replayed),
                () -> name + " repeats one that succeeded");
        jobs.put(name, job);
        made.add(job);
    }

    void end(Job job, Run.Phase phase) {
        job.phase = phase;
        if (phase == Run.Phase.SUCCEEDED) {
            succeeded.add(job.event + " " + job.task.action());
        }
    }

    void delete(String name, long now) {
        Job job = jobs.get(name);
        Promise.NOTHING_DIES_WITHOUT_CAUSE.require(
                givenUp.contains(job.event) || movedToAnotherExecutor || now - job.firstAskedAt >= TIMEOUT_MILLIS,
                () -> name + " is deleted, though its delivery wants it");
        job.deleted = true;
    }

    void stands(String event, EventStatus status) {
        Promise.SUCCEEDED_MEANS_DONE.require(
                status != EventStatus.SUCCEEDED || succeeded.containsAll(List.of(event + " build", event + " test")),
                () -> event + " has succeeded without its Jobs");
    }

    int made() {
        return made.size();
    }
}
