package io.hermes.runtime.health;

import com.google.common.base.Ascii;
import io.hermes.runtime.observe.Run;
import io.hermes.runtime.observe.Run.Sort;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * What one pod knows that the store may not.
 *
 * @param unsent its refusals and failures
 * @param lastSuccess when the resource of a run last succeeded in it
 * @param troubles those that it finds in itself
 * @param mended the keys of those that it has told the store of, and no longer finds
 */
record PodView(
        Map<Run.Key, Run> unsent, ToLongFunction<Run.Key> lastSuccess, List<PodTrouble> troubles, Set<Run.Key> mended) {
    private static final Duration REPEAT_EVERY = Duration.ofSeconds(3);
    // Another pod may have stored a failure whose work this pod has yet to count.
    private static final Duration NEWER_THAN_THE_COUNT = Duration.ofSeconds(10);
    private static final int LONGEST_MESSAGE = 2000;

    /** Adds it to the runs of all pods, and leaves out those that have ended. */
    Map<Run.Key, Run> addedTo(Map<Run.Key, Run> stored, long now) {
        Map<Run.Key, Run> runs = new HashMap<>();
        for (Map<Run.Key, Run> part : List.of(stored, unsent)) {
            part.forEach((key, run) -> (key.sort().endsWithSuccess()
                            ? run.after(lastSuccess.applyAsLong(key))
                            : Optional.of(run))
                    .ifPresent(left -> Run.add(runs, key, left)));
        }
        runs.entrySet().removeIf(run -> run.getKey().sort().isOver(run.getValue(), now));
        // Another pod that has the same trouble puts it back.
        runs.keySet().removeAll(mended);
        for (PodTrouble trouble : troubles) {
            Run told = runs.get(trouble.key());
            if (told == null || now - told.last() >= REPEAT_EVERY.toMillis()) {
                String message = Ascii.truncate(trouble.message().replace('\0', ' '), LONGEST_MESSAGE, "...");
                Run.add(runs, trouble.key(), Run.once(now, message));
            }
        }
        return runs;
    }

    /** The runs to store after a judgement: the start of each trouble, and no failures whose work is gone. */
    static Map<Run.Key, Run> toStore(Readings readings) {
        Map<Run.Key, Run> runs = new HashMap<>(readings.runs());
        long counted = readings.now().minus(NEWER_THAN_THE_COUNT).toEpochMilli();
        runs.keySet().removeIf(key -> key.sort() == Sort.NOTICED);
        runs.entrySet()
                .removeIf(run -> run.getKey().sort() == Sort.FAILED_IN_A_ROW
                        && run.getValue().last() < counted
                        && !ExecutorTroubles.hasWork(readings, run.getKey().name()));
        runs.putAll(starts(Judge.health(readings)));
        return runs;
    }

    static Map<Run.Key, Run> starts(Health health) {
        Map<Run.Key, Run> starts = new HashMap<>();
        health.troubles()
                .forEach(trouble -> starts.put(
                        trouble.noticedKey(), Run.once(trouble.since().toEpochMilli(), "")));
        return starts;
    }
}
