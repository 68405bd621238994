package io.hermes.rules.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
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
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches a stored event afresh, and gives each action of each matching route what it is owed: the delivery that it
 * has, nothing if it has succeeded, or else a new delivery.
 *
 * <p>An action of a route that is gone counts as the same as a matching route's when their names and executors agree.
 * It keeps its progress, its idempotency key and its place in order.
 */
final class Rerouter {
    private static final String REROUTED = "Rerouted";

    private final Subject subject;
    private final Placement placement;
    private final Planner planner;
    private final List<Delivery> unclaimed;
    private final List<Change> changes = new ArrayList<>();
    private final List<Delivery> added = new ArrayList<>();

    Rerouter(Subject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
        planner = new Planner(subject, placement);
        unclaimed = new ArrayList<>(subject.deliveries());
    }

    /** If nothing matches now, the event stays as it is, so that no dead letter vanishes. */
    Decision reroute(boolean cancelledToo) {
        List<Route> routes = mayBeRerouted(cancelledToo) ? planner.match() : List.of();
        if (routes.isEmpty()) {
            return Decision.NONE;
        }
        for (Route route : routes) {
            reroute(route, cancelledToo);
        }
        for (Delivery left : unclaimed) {
            // Dropping a cancelled delivery would forget the cancellation.
            if (left.state() != State.CANCELLED || cancelledToo) {
                changes.add(new Change(
                        left, List.of(), note(Attempt.Outcome.CANCELLED, "its route or action no longer matches")));
            }
        }
        List<Note> notes = planner.notes().stream().filter(this::isNews).toList();
        boolean sameRoutes =
                Lists.transform(routes, Route::name).equals(history().routes());
        return sameRoutes && changes.isEmpty() && added.isEmpty() && notes.isEmpty()
                ? Decision.NONE
                : new Decision(changes, added, notes, new Decision.Routing(routes, planner.problems()), null, false);
    }

    private boolean mayBeRerouted(boolean cancelledToo) {
        List<Delivery> deliveries = subject.deliveries();
        return !subject.erased()
                && deliveries.stream()
                        .noneMatch(delivery -> delivery.state() == State.LEASED
                                || placement.snapshot().isBehind(delivery, placement.now()))
                && (cancelledToo
                        || EventStatus.of(Lists.transform(deliveries, Delivery::state)) != EventStatus.CANCELLED)
                && !history().undecodable();
    }

    private void reroute(Route route, boolean cancelledToo) {
        List<Delivery> own = subject.deliveries().stream()
                .filter(delivery -> delivery.task().route().equals(route.name()))
                .toList();
        Map<String, Delivery> kept = claim(route, own);
        List<Delivery> earlier =
                Stream.concat(kept.values().stream(), own.stream()).toList();
        Delivery chain = earlier.stream()
                .filter(delivery -> delivery.progress().continues())
                .findFirst()
                .orElse(null);
        Map<String, FinishedStep> finished = finished(route, kept.keySet(), chain);
        // An action that has a delivery of its own must not get a second from the chain.
        Map<String, FinishedStep> passed = new LinkedHashMap<>(finished);
        kept.keySet().forEach(action -> passed.put(action, stepOf(action, chain).orElse(FinishedStep.FAILED)));
        Delivery head = kept.containsValue(chain) ? chain : null;
        for (Delivery delivery : kept.values()) {
            Progress progress = delivery.equals(head)
                    ? delivery.progress()
                            .withSteps(
                                    delivery.isFinished()
                                            ? passed
                                            : Maps.filterKeys(
                                                    passed,
                                                    action -> !action.equals(
                                                            delivery.task().action())),
                                    true)
                    : delivery.progress().alone();
            keep(delivery, delivery.with(progress), route, cancelledToo);
        }
        // A new action may be a cancelled one under another name, or follow it in its chain.
        boolean cancelled = !cancelledToo
                && earlier.stream()
                        .anyMatch(delivery -> delivery.state() == State.CANCELLED
                                && (delivery.progress().continues() || !kept.containsValue(delivery)));
        if (head == null && !cancelled) {
            Long place = Stream.concat(
                            earlier.stream(), subject.deliveries().stream().filter(delivery -> isGone(delivery.task())))
                    .map(Delivery::place)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            for (Delivery delivery :
                    planner.start(route, Progress.START.withSteps(passed, true), action -> lastReplay(route, action))) {
                added.add(planner.inQueue(delivery, route, place).shared());
            }
        }
    }

    /** The deliveries that stand for the route's actions, by action: its own, or else those of a route that is gone. */
    private Map<String, Delivery> claim(Route route, List<Delivery> own) {
        Map<String, Delivery> claimed = new LinkedHashMap<>();
        for (Action action : route.actions()) {
            boolean hasOwnSuccess = successes(route, action)
                    .anyMatch(past -> past.task().route().equals(route.name()));
            own.stream()
                    .filter(delivery -> delivery.task().action().equals(action.name()))
                    .findFirst()
                    .or(() -> unclaimed.stream()
                            .filter(delivery -> !hasOwnSuccess && isPredecessor(delivery.task(), route, action))
                            .findFirst())
                    .ifPresent(delivery -> {
                        claimed.put(action.name(), delivery);
                        unclaimed.remove(delivery);
                    });
        }
        return claimed;
    }

    private boolean isPredecessor(Task task, Route route, Action action) {
        return task.action().equals(action.name())
                && isGone(task)
                && (task.executor().equals(route.executorOf(action))
                        || task.executor().equals(route.fallbackOf(action).orElse("")));
    }

    private boolean isGone(Task task) {
        return placement.rules().route(task.route()).isEmpty();
    }

    /** The actions without a delivery that need none. */
    private Map<String, FinishedStep> finished(Route route, Set<String> withDelivery, @Nullable Delivery chain) {
        Map<String, FinishedStep> finished = new LinkedHashMap<>();
        boolean ownChain = chain != null && chain.task().route().equals(route.name());
        if (chain != null && ownChain) {
            finished.putAll(Maps.filterValues(chain.progress().steps(), step -> !step.hasFailed()));
        }
        for (Action action : route.actions()) {
            String name = action.name();
            Note success = successes(route, action)
                    // A chain that is being repeated has yet to run the actions that it has not reached.
                    .filter(past -> chain == null
                            || !past.task().route().equals(chain.task().route())
                            || chain.progress().has(name)
                            || past.replay() >= chain.tries().replay())
                    .max(Comparator.comparing((Note past) -> past.task().route().equals(route.name()))
                            .thenComparing(Note::replay))
                    .orElse(null);
            if (success == null || withDelivery.contains(name)) {
                continue;
            }
            Optional<FinishedStep> inChain =
                    chain != null && success.task().route().equals(chain.task().route())
                            ? stepOf(name, chain)
                            : Optional.empty();
            finished.put(
                    name,
                    inChain.filter(step -> !step.hasFailed()).orElseGet(() -> FinishedStep.of(success.attempt())));
            if (!success.task().route().equals(route.name())) {
                // So that it stays done, whatever becomes of the old name.
                planner.note(
                        Planner.task(route, action),
                        success.replay(),
                        success.attempt()
                                .carriedOver(
                                        placement.now(),
                                        "it succeeded under the route "
                                                + success.task().route()));
            }
        }
        return finished;
    }

    private static Optional<FinishedStep> stepOf(String action, @Nullable Delivery chain) {
        return Optional.ofNullable(
                chain == null ? null : chain.progress().steps().get(action));
    }

    private Stream<Note> successes(Route route, Action action) {
        return history().attempts().stream()
                .filter(past -> past.attempt().outcome() == Attempt.Outcome.SUCCEEDED)
                .filter(past -> isOf(past.task(), route, action.name()) || isPredecessor(past.task(), route, action));
    }

    private static boolean isOf(Task task, Route route, String action) {
        return task.route().equals(route.name()) && task.action().equals(action);
    }

    /** Keeps a delivery under this route, in the queue that the route's key now names. A dead one starts again. */
    private void keep(Delivery before, Delivery delivery, Route route, boolean cancelledToo) {
        Task task = delivery.task();
        Delivery kept = delivery.with(
                        delivery.origin().plannedBy(placement.snapshot().revision()))
                .shared();
        if (!task.route().equals(route.name())) {
            String keyRoute = requireNonNullElse(delivery.carried().keyRoute(), task.route());
            kept = kept.with(kept.carried().withKeyRoute(keyRoute.equals(route.name()) ? null : keyRoute))
                    .with(new Task(route.name(), task.action(), task.executor(), task.fallback()));
            // The key moves with it, so a route that takes the old name must start from the next.
            planner.note(
                    task,
                    delivery.tries().replay() + 1,
                    note(Attempt.Outcome.CANCELLED, "it goes on under the route " + route.name()));
        }
        if (kept.state() != State.CANCELLED || cancelledToo) {
            kept = kept.state().isPending() ? placement.put(kept, kept.dueAt()) : Replayer.revive(kept, placement);
            kept = planner.inQueue(kept, route, delivery.place());
        }
        changes.add(Change.of(before, kept));
    }

    /** An action that was dropped and is now owed again has the key that it had. */
    private int lastReplay(Route route, String action) {
        return history().attempts().stream()
                .filter(past -> isOf(past.task(), route, action))
                .mapToInt(Note::replay)
                .max()
                .orElse(0);
    }

    /** An action that is skipped again needs no second record. */
    private boolean isNews(Note note) {
        return note.attempt().outcome() != Attempt.Outcome.SKIPPED
                || history().attempts().stream()
                        .noneMatch(past -> past.attempt().outcome() == Attempt.Outcome.SKIPPED
                                && past.task().route().equals(note.task().route())
                                && past.task().action().equals(note.task().action()));
    }

    private Attempt note(Attempt.Outcome outcome, String message) {
        return Attempt.note(outcome, placement.now(), REROUTED, message);
    }

    private Subject.History history() {
        return subject.history().get();
    }
}
