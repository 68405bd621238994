package io.hermes.rules.engine;

import io.hermes.rules.event.Response;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The name {@code steps}, made from an event's history once its deliveries are gone. */
public final class PastSteps {
    private static final List<Attempt.Outcome> WEAKEST_FIRST =
            List.of(Attempt.Outcome.FAILED, Attempt.Outcome.SKIPPED, Attempt.Outcome.SUCCEEDED);

    private PastSteps() {}

    /** The finished actions of these routes. Of two with one name, that of the route which sorts first counts. */
    public static Map<String, Object> of(List<Note> history, Set<String> routes) {
        Map<String, Object> steps = new LinkedHashMap<>();
        history.stream()
                .filter(note -> routes.contains(note.task().route())
                        && WEAKEST_FIRST.contains(note.attempt().outcome()))
                .sorted(Comparator.comparing((Note note) -> note.task().route(), Comparator.reverseOrder())
                        .thenComparingInt(Note::replay)
                        .thenComparingInt(
                                note -> WEAKEST_FIRST.indexOf(note.attempt().outcome())))
                .forEach(note -> steps.put(
                        note.task().action(),
                        (note.attempt().outcome() == Attempt.Outcome.FAILED
                                        ? FinishedStep.FAILED
                                        : FinishedStep.of(note.attempt()))
                                .document()));
        return steps;
    }

    /** One action's entry, for a preview that supposes this answer. */
    public static Map<String, @Nullable Object> succeeded(byte[] answer, Response response) {
        return FinishedStep.of(Attempt.Outcome.SUCCEEDED, answer).with(response).document();
    }
}
