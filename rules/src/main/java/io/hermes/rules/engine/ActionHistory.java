package io.hermes.rules.engine;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a reroute what has become of an event's actions, under their routes' names and under names that are gone. */
record ActionHistory(Subject subject, Rules rules) {
    /** The names of the routes that matched last. */
    List<String> routes() {
        return subject.history().get().routes();
    }

    /** The latest success of the action under its route's own name. */
    Optional<Note> ownSuccess(Route route, String action) {
        return latest(withOutcome(Attempt.Outcome.SUCCEEDED).filter(past -> isOf(past.task(), route, action)));
    }

    /** The latest success under the route's own name, for each action that it has or once had. */
    Map<String, Note> ownSuccesses(Route route) {
        Map<String, Note> successes = new LinkedHashMap<>();
        withOutcome(Attempt.Outcome.SUCCEEDED)
                .filter(past -> past.task().route().equals(route.name()))
                .forEach(
                        past -> successes.merge(past.task().action(), past, (a, b) -> a.replay() > b.replay() ? a : b));
        return successes;
    }

    /** The records with this outcome of the actions that count as the same, in routes that are gone. */
    Stream<Note> ofPredecessors(Attempt.Outcome outcome, Route route, Action action) {
        return withOutcome(outcome).filter(past -> isPredecessor(past.task(), route, action));
    }

    /** The store's history does not say whether an executor served as the fallback, so either executor agrees. */
    boolean isPredecessor(Task task, Route route, Action action) {
        return task.action().equals(action.name())
                && isGone(task)
                && (task.executor().equals(route.executorOf(action))
                        || task.executor().equals(route.fallbackOf(action).orElse("")));
    }

    /** Whether the action has succeeded or was skipped, here or under a route that is gone. */
    boolean hasEnded(Route route, Action action) {
        return Stream.concat(withOutcome(Attempt.Outcome.SUCCEEDED), withOutcome(Attempt.Outcome.SKIPPED))
                .anyMatch(past -> isOf(past.task(), route, action.name()) || isPredecessor(past.task(), route, action));
    }

    boolean isGone(Task task) {
        return rules.route(task.route()).isEmpty();
    }

    /** The number for the action's next key: the one that it had when it was dropped, or else one that is unused. */
    int nextReplay(Route route, String action) {
        return attempts()
                .filter(past -> isOf(past.task(), route, action))
                .mapToInt(past -> past.replay() + (past.attempt().outcome() == Attempt.Outcome.SUCCEEDED ? 1 : 0))
                .max()
                .orElse(0);
    }

    /** The same for any of the route's actions, past or future, that pass the test. */
    int nextReplayOfAny(Route route, Predicate<String> actions) {
        return attempts()
                .map(past -> past.task().action())
                .distinct()
                .filter(actions)
                .mapToInt(action -> nextReplay(route, action))
                .max()
                .orElse(0);
    }

    /** An action that is skipped again needs no second record. */
    boolean isNews(Note note) {
        return note.attempt().outcome() != Attempt.Outcome.SKIPPED
                || withOutcome(Attempt.Outcome.SKIPPED)
                        .noneMatch(past -> past.task()
                                        .route()
                                        .equals(note.task().route())
                                && past.task().action().equals(note.task().action()));
    }

    static boolean isOf(Task task, Route route, String action) {
        return task.route().equals(route.name()) && task.action().equals(action);
    }

    static Optional<Note> latest(Stream<Note> notes) {
        return notes.max(Comparator.comparingInt(Note::replay));
    }

    private Stream<Note> withOutcome(Attempt.Outcome outcome) {
        return attempts().filter(past -> past.attempt().outcome() == outcome);
    }

    private Stream<Note> attempts() {
        return subject.history().get().attempts().stream();
    }
}
