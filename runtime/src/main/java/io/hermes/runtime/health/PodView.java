package io.hermes.runtime.health;

import com.google.common.base.Ascii;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.observe.FailureRun.Sort;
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
        Map<FailureRun.Key, FailureRun> unsent,
        ToLongFunction<FailureRun.Key> lastSuccess,
        List<PodTrouble> troubles,
        Set<FailureRun.Key> mended) {
    private static final Duration REPEAT_EVERY = Duration.ofSeconds(3);
    // Another pod may have stored a failure whose work this pod has yet to count.
    private static final Duration NEWER_THAN_THE_COUNT = Duration.ofSeconds(10);
    private static final int LONGEST_MESSAGE = 2000;

    /** Adds it to the runs of all pods, and leaves out those that have ended. */
    Map<FailureRun.Key, FailureRun> addedTo(Map<FailureRun.Key, FailureRun> stored, long now) {
        Map<FailureRun.Key, FailureRun> runs = new HashMap<>();
        for (Map<FailureRun.Key, FailureRun> part : List.of(stored, unsent)) {
            part.forEach((key, run) -> (key.sort().endsWithSuccess()
                            ? run.after(lastSuccess.applyAsLong(key))
                            : Optional.of(run))
                    .ifPresent(left -> FailureRun.add(runs, key, left)));
        }
        runs.entrySet().removeIf(run -> run.getKey().sort().isOver(run.getValue(), now));
        // Another pod that has the same trouble puts it back.
        runs.keySet().removeAll(mended);
        for (PodTrouble trouble : troubles) {
            FailureRun told = runs.get(trouble.key());
            if (told == null || now - told.last() >= REPEAT_EVERY.toMillis()) {
                String message = Ascii.truncate(trouble.message().replace('\0', ' '), LONGEST_MESSAGE, "...");
                FailureRun.add(runs, trouble.key(), FailureRun.once(now, message));
            }
        }
        return runs;
    }

    /** The runs to store after a judgement: the start of each trouble, and no failures whose work is gone. */
    static Map<FailureRun.Key, FailureRun> toStore(Readings readings) {
        Map<FailureRun.Key, FailureRun> runs = new HashMap<>(readings.runs());
        long counted = readings.now().minus(NEWER_THAN_THE_COUNT).toEpochMilli();
        runs.keySet().removeIf(key -> key.sort() == Sort.NOTICED);
        runs.entrySet()
                .removeIf(run -> run.getKey().sort() == Sort.FAILED_IN_A_ROW
                        && run.getValue().last() < counted
                        && !ExecutorTroubles.hasWork(readings, run.getKey().name()));
        runs.putAll(starts(Judge.health(readings)));
        return runs;
    }

    static Map<FailureRun.Key, FailureRun> starts(Health health) {
        Map<FailureRun.Key, FailureRun> starts = new HashMap<>();
        health.troubles()
                .forEach(trouble -> starts.put(
                        trouble.noticedKey(), FailureRun.once(trouble.since().toEpochMilli(), "")));
        return starts;
    }
}
