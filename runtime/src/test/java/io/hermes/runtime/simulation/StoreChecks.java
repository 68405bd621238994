package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.State;
import io.hermes.runtime.simulation.ActionConfig.Trait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The promises about how an event's deliveries change when no person steps in. */
final class StoreChecks {
    private static final long WAIT_FOR_NEWER_POD_MILLIS = Duration.ofMinutes(5).toMillis();

    private final Model model;
    private final EventModel event;
    private final int version;
    private boolean changed;
    private boolean endedCancelled;

    StoreChecks(Model model, EventModel event, int version) {
        this.model = model;
        this.event = event;
        this.version = version;
    }

    /** Checks what has changed since the last look, and says whether anything has. */
    boolean follow(EventView stored) {
        stored.deliveries().forEach(row -> event.action(row.task()));
        for (RouteModel route : event.routes.values()) {
            follow(route, stored);
        }
        EventStatus due = stored.deliveries().stream()
                .map(row -> row.state().status())
                .min(Comparator.naturalOrder())
                .orElse(event.matched.isEmpty() && !event.cancels ? EventStatus.UNMATCHED : EventStatus.SUCCEEDED);
        Promise.EVERY_EVENT_IS_ACCOUNTED_FOR.require(
                stored.status() == due, () -> stored + ", and should be " + Config.word(due));
        if (due != event.status) {
            changed = true;
            event.endedAt = model.now();
            event.status = due;
        }
        return changed;
    }

    private void follow(RouteModel route, EventView stored) {
        ActionModel passed = null;
        Long turn = null;
        List<ActionModel> begun = new ArrayList<>(0);
        for (ActionModel action : route.actions.values()) {
            Delivery row = EventModel.rowOf(stored, route.name, action.name);
            if (action.row == null) {
                if (row != null) {
                    begun.add(action);
                }
                continue;
            }
            boolean led = action.leadsChain;
            Long itsTurn = action.turn;
            follow(route, action, row, stored);
            if (led && !action.leadsChain) {
                passed = action;
                turn = itsTurn;
            }
        }
        if (passed != null) {
            goOn(route, passed);
        }
        for (ActionModel action : begun) {
            Promise.CHAINS_KEEP_THEIR_ORDER.require(
                    passed != null, () -> route.name + "/" + action.name + " follows nothing: " + stored);
            begin(route, action, passed, turn, stored);
        }
        route.actions.values().forEach(action -> action.justEnded = false);
        if (!route.owed.isEmpty() && route.withRows().noneMatch(action -> action.leadsChain)) {
            checkOwed(route, stored);
        }
    }

    private void follow(RouteModel route, ActionModel action, @Nullable Delivery row, EventView stored) {
        Delivery before = action.row;
        action.row = row;
        if (before.awaitsCall() && (row == null || !row.awaitsCall())) {
            cancelledCallEnded(route, action, before, stored);
        }
        if (row == null && action.acceptedAsFollower && !before.state().isPending()) {
            action.finished = true;
            endedCancelled = true;
        }
        if (row != null && BrokerQueues.includes(action.queue) && row.reason().matches("(Route|Action)Missing")) {
            action.turn = null;
        }
        if (row == null) {
            changed = true;
            // It may step back for an action that an edit has put in front of it. It is then still owed.
            boolean stepsBack = action.leadsChain
                    && before.tries().attempts() == 0
                    && model.wasReshaped()
                    && stored.deliveries().stream()
                            .anyMatch(other -> other.task().route().equals(route.name));
            action.leadsChain = false;
            Promise.SUCCEEDED_MEANS_DONE.require(
                    (before.state().isPending() || before.awaitsCall() || action.acceptedAsFollower)
                            && (stepsBack || isDone(route, action, stored)),
                    () -> route.name + "/" + action.name + " vanished: " + stored);
            return;
        }
        changed |= withoutLease(row.state()) != withoutLease(before.state())
                || !row.task().equals(before.task())
                || !row.tries().equals(before.tries());
        boolean followsEarlier = before.state().isPending()
                && row.state() == State.CANCELLED
                && OverTimeChecks.followsACancellation(route, stored);
        action.turn = followsEarlier ? null : action.turn;
        Promise.CANCELLED_STAYS_CANCELLED.require(
                before.state().isPending()
                        ? row.state() != State.CANCELLED || followsEarlier
                        : row.state() == before.state(),
                () -> "nobody asked for this: " + stored);
        if (row.task().fallback() && !before.task().fallback()) {
            new Causes(model, event, route, action).checkDiversion(before.executor());
        }
        if (row.state() == State.DEAD && before.state() != State.DEAD) {
            died(route, action, row);
        }
    }

    /** Only now may the next event of its key go. */
    private void cancelledCallEnded(RouteModel route, ActionModel action, Delivery before, EventView stored) {
        changed = true;
        action.turn = null;
        Promise.A_CANCELLED_CALL_IS_SEEN_TO_ITS_END.require(
                before.dueAt() <= model.now() || action.wasReported, () -> "its call is under way: " + stored);
        // Without its route or its progress, a chain cannot tell what is left, and stays cancelled where it is.
        boolean inDoubt = event.erased
                || version < route.version
                || deciding(route, action).isEmpty();
        Promise.A_CANCELLED_CALL_IS_SEEN_TO_ITS_END.require(
                action.row == null || !action.acceptedDespiteCancel || inDoubt,
                () -> "the target accepted " + action.name + ": " + stored);
        action.finished |= action.row == null;
        action.acceptedDespiteCancel = false;
        endedCancelled = true;
    }

    private static State withoutLease(State state) {
        return state == State.LEASED ? State.READY : state;
    }

    private void begin(
            RouteModel route, ActionModel action, ActionModel passed, @Nullable Long turn, EventView stored) {
        Delivery row = EventModel.rowOf(stored, route.name, action.name);
        action.restart(passed.startedAt);
        action.leadsChain = true;
        action.queue = passed.queue;
        action.turn = turn;
        action.overtaken = passed.overtaken;
        action.goesAhead = false;
        if (BrokerQueues.includes(action.queue)) {
            var queues = new BrokerQueues(
                    model.versions().get(version), deciding(route, passed).orElseThrow());
            action.turn = queues.isNeededBy(row) ? turn : null;
            action.goesAhead = !queues.isBroker(action.name);
            action.overtaken = false;
        }
        if (route.owed.stream().anyMatch(owed -> owed.name().equals(action.name) && owed.has(Trait.DELAYED))) {
            action.notBefore = model.now() + ActionConfig.DELAY_MILLIS;
        }
        if (endedCancelled && row.state() == State.CANCELLED) {
            action.turn = null;
            action.row = row;
            return;
        }
        Promise.CANCELLED_STAYS_CANCELLED.require(!event.erased, () -> "it was erased: " + stored);
        action.row = row.in(State.READY, "", 0).with(row.task().on(row.executor(), false));
        follow(route, action, row, stored);
        changed = true;
    }

    private void died(RouteModel route, ActionModel action, Delivery row) {
        Optional<RouteConfig> config = deciding(route, action);
        new Causes(model, event, route, action).checkDeath(row, config);
        boolean goesOn = config.flatMap(found -> found.action(action.name))
                .filter(found -> found.has(Trait.CONTINUES_ON_FAILURE))
                .isPresent();
        boolean blocks = !goesOn
                && !BrokerQueues.includes(action.queue)
                && config.map(found ->
                                found.has(RouteConfig.Trait.ORDERED) && !found.has(RouteConfig.Trait.CONTINUES_ON_DEAD))
                        .orElse(true);
        action.leadsChain &= !goesOn;
        action.turn = blocks ? action.turn : null;
    }

    /** The chain's next action is chosen by the rules of the moment, but never by older ones than have planned for it. */
    private void goOn(RouteModel route, ActionModel passed) {
        if (version >= route.version || newerRulesAreGone(route, passed)) {
            deciding(route, passed).ifPresent(config -> route.plan(config, version));
        }
    }

    private boolean newerRulesAreGone(RouteModel route, ActionModel action) {
        return model.newestRunning() < route.version && model.now() - action.startedAt >= WAIT_FOR_NEWER_POD_MILLIS;
    }

    /** The pod's version of the route. If it was deleted during a call, that of the call may serve. */
    private Optional<RouteConfig> deciding(RouteModel route, ActionModel action) {
        return model.versions()
                .get(version)
                .route(route.name)
                .or(() -> Optional.ofNullable(action.lastCall)
                        .filter(call -> action.justEnded)
                        .flatMap(call -> model.versions().get(call.version()).route(route.name)));
    }

    private void checkOwed(RouteModel route, EventView stored) {
        for (ActionConfig owed : route.owed) {
            ActionModel action = route.action(owed.name());
            Promise.SUCCEEDED_MEANS_DONE.require(
                    action.row != null || isDone(route, action, stored),
                    () -> route.name + "/" + action.name + " was left out: " + stored);
        }
        route.owed = List.of();
    }

    /** Whether the record says that it succeeded or was skipped, and that is true. */
    private boolean isDone(RouteModel route, ActionModel action, EventView stored) {
        for (Note note : stored.history().get()) {
            if (note.task().action().equals(action.name) && note.task().route().equals(route.name)) {
                Attempt.Outcome outcome = note.attempt().outcome();
                if ((outcome == Attempt.Outcome.SUCCEEDED && action.accepted)
                        || (outcome == Attempt.Outcome.SKIPPED && mayBeSkipped(action))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean mayBeSkipped(ActionModel action) {
        return !event.sent.has(SentEvent.Trait.FLAGGED)
                && model.versions().stream()
                        .flatMap(config -> config.routes().stream())
                        .anyMatch(route -> route.action(action.name)
                                .filter(found -> found.has(Trait.WHEN_FLAGGED))
                                .isPresent());
    }
}
