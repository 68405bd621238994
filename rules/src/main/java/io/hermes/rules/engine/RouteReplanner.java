package io.hermes.rules.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each action of one matching route what a reroute owes it: the delivery that it has, nothing if it has
 * succeeded, or else a new delivery.
 */
final class RouteReplanner {
    // A key that moves to another route goes on counting there, one for each refusal.
    private static final int KEYS_THAT_MOVE = 1_000;

    private final Planner planner;
    private final Placement placement;
    private final ActionHistory history;
    private final Route route;
    private final List<Delivery> taken;
    private final boolean cancelledToo;

    /** Its deliveries for actions that it no longer has. */
    private final List<Delivery> leftOver;
    /** The delivery at which its chain stands, be it taken or left over. */
    private final @Nullable Delivery chain;
    /** The actions that its chain must not start: those that have ended, and those that have a delivery. */
    private final Map<String, FinishedStep> passed = new LinkedHashMap<>();

    RouteReplanner(Planner planner, ActionHistory history, Route route, List<Delivery> taken, boolean cancelledToo) {
        this.planner = planner;
        this.history = history;
        this.route = route;
        this.taken = taken;
        this.cancelledToo = cancelledToo;
        placement = planner.placement();
        leftOver = history.subject().deliveries().stream()
                .filter(delivery -> isOwn(delivery) && !taken.contains(delivery))
                .toList();
        chain = deliveries()
                .filter(delivery -> delivery.progress().continues())
                .findFirst()
                .orElse(null);
        passOwnActions();
        route.actions().forEach(this::passPredecessor);
        deliveries()
                .filter(delivery -> taken.contains(delivery) || staysCancelled(delivery))
                .forEach(delivery ->
                        passed.put(action(delivery), inChain(action(delivery)).orElse(FinishedStep.FAILED)));
    }

    private void passOwnActions() {
        history.ownSuccesses(route).forEach((action, success) -> {
            if (!isAwaitedAgain(success)) {
                passed.put(action, FinishedStep.of(success.attempt()));
            }
        });
        if (chain != null && isOwn(chain)) {
            passed.putAll(Maps.filterValues(chain.progress().steps(), step -> !step.hasFailed()));
        }
    }

    /** Records under this route what the action did under a gone one, so that it stays done whatever that name becomes. */
    private void passPredecessor(Action action) {
        String name = action.name();
        boolean isOwed = taken.stream().anyMatch(delivery -> action(delivery).equals(name) && !delivery.isFinished());
        if (isOwed
                || passed.containsKey(name)
                || history.ownSuccess(route, name).isPresent()) {
            return;
        }
        List<Note> successes =
                history.ofPredecessors(Attempt.Outcome.SUCCEEDED, route, action).toList();
        ActionHistory.latest(successes.stream())
                .filter(latest ->
                        successes.stream().noneMatch(past -> past.replay() == latest.replay() && isAwaitedAgain(past)))
                .or(() -> history.ofPredecessors(Attempt.Outcome.SKIPPED, route, action)
                        .filter(this::isInChain)
                        .findFirst())
                .ifPresent(past -> {
                    Attempt attempt = past.attempt();
                    passed.put(
                            name,
                            inChain(name)
                                    .filter(step -> isInChain(past) && !step.hasFailed())
                                    .orElseGet(() -> FinishedStep.of(attempt)));
                    String why = attempt.outcome().stored() + " under the route "
                            + past.task().route();
                    planner.note(Planner.task(route, action), past.replay(), attempt.carriedOver(placement.now(), why));
                });
    }

    /** A chain that is being repeated has yet to run the actions that it has not reached. */
    private boolean isAwaitedAgain(Note success) {
        return chain != null
                && chain.task().route().equals(success.task().route())
                && !isInChain(success)
                && success.replay() < chain.lowestReplay();
    }

    private boolean isInChain(Note past) {
        return chain != null
                && chain.task().route().equals(past.task().route())
                && chain.progress().has(past.task().action());
    }

    private Optional<FinishedStep> inChain(String action) {
        return Optional.ofNullable(
                chain == null ? null : chain.progress().steps().get(action));
    }

    /** Keeps the taken deliveries under this route, in the queue that its key now names. Dead ones start again. */
    List<Change> keep() {
        List<Change> changes = new ArrayList<>();
        for (Delivery before : taken) {
            Delivery kept = underThisRoute(
                    before.equals(chain)
                            ? asHead(before)
                            : before.with(before.progress().alone()));
            if (!staysCancelled(before)) {
                kept = kept.state().isPending() ? placement.put(kept, kept.dueAt()) : Replayer.revive(kept, placement);
                kept = planner.inQueue(kept, route, before.place());
                if (before.awaitsRun() && !kept.awaitsRun()) {
                    kept = kept.in(kept.state(), kept.reason(), placement.now()); // Its turn finds its run again.
                }
            }
            changes.add(Change.of(before, placement.stamp(kept).shared()));
        }
        return changes;
    }

    private Delivery asHead(Delivery delivery) {
        Map<String, FinishedStep> steps =
                Maps.filterKeys(passed, action -> delivery.isFinished() || !action.equals(action(delivery)));
        return withUnusedKeysAfter(delivery.with(delivery.progress().withSteps(new LinkedHashMap<>(steps), true)));
    }

    /** A chain's actions hand on the number in their keys, which must be high enough for all that may follow. */
    private Delivery withUnusedKeysAfter(Delivery head) {
        int lowest =
                history.nextReplayOfAny(route, action -> !passed.containsKey(action) && !action.equals(action(head)));
        for (Delivery dropped : leftOver) {
            lowest = Math.max(lowest, dropped.highestReplay());
        }
        return head.progress().continues() && lowest > head.lowestReplay()
                ? head.with(head.carried().withNextReplay(lowest))
                : head;
    }

    private Delivery underThisRoute(Delivery delivery) {
        if (isOwn(delivery)) {
            return delivery;
        }
        Task task = delivery.task();
        Attempt moved = Rerouter.note(placement.now(), "it goes on under the route " + route.name());
        planner.note(task, delivery.highestReplay() + KEYS_THAT_MOVE, moved); // For a route that takes the old name.
        String keyRoute = requireNonNullElse(delivery.carried().keyRoute(), task.route());
        return delivery.with(delivery.carried().withKeyRoute(keyRoute.equals(route.name()) ? null : keyRoute))
                .with(new Task(route.name(), task.action(), task.executor(), task.fallback()));
    }

    /** Starts the actions that are still owed, unless a chain that was kept will come to them. */
    List<Delivery> startTheRest() {
        // A new action may be a cancelled one under another name.
        if ((chain != null && taken.contains(chain)) || leftOver.stream().anyMatch(this::staysCancelled)) {
            return List.of();
        }
        Long place = firstPlace(deliveries())
                .or(() -> firstPlace(
                        history.subject().deliveries().stream().filter(other -> history.isGone(other.task()))))
                .orElse(null);
        Delivery.Origin origin = deliveries()
                .map(Delivery::origin)
                .filter(Delivery.Origin::gathered)
                .findFirst()
                .map(ofGroup -> ofGroup.restarted(placement.now()))
                .orElseGet(() -> planner.origin(route));
        return planner
                .start(
                        origin,
                        route,
                        Progress.START.withSteps(passed, true),
                        action -> history.nextReplay(route, action))
                .stream()
                .map(delivery -> planner.inQueue(withUnusedKeysAfter(delivery), route, place)
                        .shared())
                .toList();
    }

    private static Optional<Long> firstPlace(Stream<Delivery> deliveries) {
        return deliveries.map(Delivery::place).filter(Objects::nonNull).min(Comparator.naturalOrder());
    }

    private Stream<Delivery> deliveries() {
        return Stream.concat(taken.stream(), leftOver.stream());
    }

    private boolean staysCancelled(Delivery delivery) {
        return delivery.state() == State.CANCELLED && !cancelledToo;
    }

    private boolean isOwn(Delivery delivery) {
        return delivery.task().route().equals(route.name());
    }

    private static String action(Delivery delivery) {
        return delivery.task().action();
    }
}
