package io.hermes.runtime.simulation;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Judges a deployment by what its targets are sent and what its store shows. It is written from the docs, and calls
 * nothing in the engine. Each method throws {@link Promise.Broken} as soon as a promise is.
 */
final class Model {
    static final long RETENTION_MILLIS = Duration.ofHours(1).toMillis();

    final Targets targets = new Targets();
    private final Consumer<Object> log;
    private final List<Config> versions = new ArrayList<>();
    private final Map<String, EventModel> events = new LinkedHashMap<>();
    private final Map<String, TargetModel> executors = new HashMap<>();
    private final CallChecks calls = new CallChecks(this);
    private final OverTimeChecks overTime = new OverTimeChecks(this);
    private long now;
    private int newestRunning;
    private long turns;
    private long changes;
    private boolean reshaped;

    /** The log is given each move, call and change, to make text of only if it wants. */
    Model(Config first, Consumer<Object> log) {
        this.log = log;
        versions.add(first);
    }

    void comes(Move move) {
        log.accept(move);
        targets.follow(move);
    }

    void timeIs(long time, int newestVersionRunning) {
        now = time;
        newestRunning = newestVersionRunning;
    }

    /** With {@code everywhere}, all pods go from the last version to this one together. */
    void edited(Edit edit, boolean everywhere) {
        Config before = newest();
        Config after = edit.change().apply(before);
        versions.add(after);
        reshaped |= !before.shapes().equals(after.shapes())
                || (after.routes().size() > 1 && !before.routeNames().equals(after.routeNames()));
        executors.keySet().removeIf(name -> everywhere && !after.executor(name).equals(before.executor(name)));
    }

    void accepted(SentEvent sent, boolean duplicate, EventView stored, int version) {
        Promise.EVERY_EVENT_IS_ACCOUNTED_FOR.require(
                duplicate == events.containsKey(sent.id()),
                () -> sent.id() + (duplicate ? " is" : " is not") + " taken for a duplicate");
        if (!duplicate) {
            var event = new EventModel(sent);
            events.put(sent.id(), event);
            new RequestChecks(this, event, version).arrived(stored);
            overTime.arrived(event, stored, versions.get(version));
        }
        stored(stored, version);
    }

    void requested(Move.Request request, EventView before, boolean changed, EventView after, int version) {
        EventModel event = events.get(request.event());
        new StoreChecks(this, event, version).follow(before);
        boolean wasMatched = !event.matched.isEmpty();
        new RequestChecks(this, event, version).requested(request, before, changed, after);
        if (changed) {
            overTime.requested(request, event, wasMatched, before, after, versions.get(version));
        }
        stored(after, version);
    }

    /** Another event has cancelled in this route, which must then do what a person's cancellation does. */
    void cancelledByEvent(String route, EventView before, EventView after, int version) {
        overTime.cancelled(new OverTimeChecks.Part(before.id(), route));
        requested(
                new Move.Request(0, Move.Request.Kind.CANCEL, before.id(), route, null, false),
                before,
                true,
                after,
                version);
    }

    /** A pod with this version of the rules may have changed the event. */
    void stored(EventView stored, int version) {
        if (new StoreChecks(this, events.get(stored.id()), version).follow(stored)) {
            changes++;
            log.accept(stored);
        }
    }

    void called(Call call) {
        changes++;
        log.accept(call);
        calls.called(call);
        target(call.executor()).called(call, targets, now);
    }

    /** The store has been told how the call ended, while its lease held or too late. */
    void reported(Call.Item item, boolean inTime) {
        changes++;
        calls.reported(item, inTime);
    }

    void forgotten(String id) {
        EventModel event = events.remove(id);
        Promise.EVERY_EVENT_IS_ACCOUNTED_FOR.require(
                event.hasEnded() && now - event.endedAt >= RETENTION_MILLIS,
                () -> id + " is gone before retention has passed since its end");
    }

    /** All pods run the newest rules, and have nothing left to do for now. */
    void idle(List<EventView> stored) {
        stored.forEach(event -> new WaitChecks(this, events.get(event.id())).check(event));
    }

    /** Another event's action that must end before this one may start. */
    Optional<String> ahead(EventModel event, ActionModel action) {
        return ahead(event, action, earlier -> false);
    }

    /** The same, apart from those that it may follow at once. */
    Optional<String> ahead(EventModel event, ActionModel action, Predicate<ActionModel> mayFollow) {
        if (action.turn == null) {
            return Optional.empty();
        }
        for (EventModel other : events.values()) {
            for (RouteModel route : other.routes.values()) {
                for (ActionModel earlier : route.actions.values()) {
                    if (earlier.row != null
                            && earlier.turn != null
                            && earlier.turn < action.turn
                            && action.queue.equals(earlier.queue)
                            && !mayFollow.test(earlier)) {
                        return Optional.of((other == event ? "its own " : other.sent.id() + " ") + route.name + "/"
                                + earlier.name);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Whether an edit has changed a route's actions, or left in doubt which route follows which. */
    boolean wasReshaped() {
        return reshaped;
    }

    long nextTurn() {
        return ++turns;
    }

    /** Rises whenever anything happens. */
    long changes() {
        return changes;
    }

    long now() {
        return now;
    }

    int newestRunning() {
        return newestRunning;
    }

    List<Config> versions() {
        return versions;
    }

    Config newest() {
        return Iterables.getLast(versions);
    }

    Map<String, EventModel> events() {
        return events;
    }

    OverTimeChecks overTime() {
        return overTime;
    }

    CallChecks calls() {
        return calls;
    }

    TargetModel target(String executor) {
        return executors.computeIfAbsent(executor, name -> new TargetModel());
    }
}
