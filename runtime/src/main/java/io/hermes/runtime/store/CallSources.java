package io.hermes.runtime.store;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Reads;
import io.hermes.runtime.store.sql.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whose content, beside its own event's, the answer to a call may quote.
 *
 * @param batch the deliveries that got this answer together, if it goes on in a chain
 * @param goesOn whether its chain carries the answer on
 */
public record CallSources(Reads reads, BatchAnswers.@Nullable Batch batch, boolean goesOn) {
    /**
     * Notes the sources for later erasures. Where one was erased during the call, it gives the change without the answer.
     *
     * @param sources by the fence of each change that has any
     */
    static List<Change> remember(Sql sql, List<Change> changes, Map<Long, CallSources> sources) {
        if (sources.isEmpty()) {
            return changes;
        }
        Map<Long, ReadRows.Call> calls = new HashMap<>();
        Set<BatchAnswers.Batch> batches = new HashSet<>();
        Set<UUID> events = new HashSet<>();
        for (Change change : changes) {
            CallSources of = sources.get(change.before().fence());
            if (of != null) {
                calls.put(
                        change.before().fence(),
                        new ReadRows.Call(change.before().event(), of.reads()));
                events.add(change.before().event());
                if (of.batch() != null && batches.add(of.batch())) {
                    events.addAll(of.batch().events());
                }
            }
        }
        Set<UUID> erased = Erasure.erasedAmong(sql, events);
        // A batch's deliveries may be settled apart, so each speaks for what all of them read.
        Set<ReadRows.Call> all = new HashSet<>(calls.values());
        batches.forEach(batch -> all.addAll(batch.calls()));
        Set<ReadRows.Call> outdated = ReadRows.outdated(sql, all);
        Set<ReadRows.Call> kept = new HashSet<>();
        Set<BatchAnswers.Batch> spoilt = new HashSet<>();
        for (BatchAnswers.Batch batch : batches) {
            if (Collections.disjoint(erased, batch.events()) && Collections.disjoint(outdated, batch.calls())) {
                BatchAnswers.insert(sql, batch);
                kept.addAll(batch.calls());
            } else {
                spoilt.add(batch);
            }
        }
        List<Change> result = new ArrayList<>(changes.size());
        for (Change change : changes) {
            CallSources of = sources.get(change.before().fence());
            ReadRows.Call call = calls.get(change.before().fence());
            boolean lost = of != null && (outdated.contains(call) || spoilt.contains(of.batch()));
            if (of != null && call != null && of.goesOn() && !lost) {
                kept.add(call);
            }
            result.add(lost ? withoutAnswer(change) : change);
        }
        ReadRows.insert(sql, kept.stream().flatMap(ReadRows.Call::intoAnswer));
        return result;
    }

    /** The same for a run, which read its sources long before it ends. Any erasure since its start may have touched them. */
    static Change rememberOfRun(Sql sql, Change change, Reads reads, long startedAt) {
        Delivery before = change.before();
        if (reads.isEmpty() && !before.progress().hasErasedAnswers()) {
            return change;
        }
        Erasure.erasedAmong(sql, Set.of(before.event()));
        if ((reads.hasElements() || before.progress().hasErasedAnswers())
                && Erasures.anySince(sql, Instant.ofEpochMilli(startedAt), Instant.ofEpochMilli(Long.MAX_VALUE))) {
            return withoutAnswer(change);
        }
        ReadRows.insert(sql, new ReadRows.Call(before.event(), reads).intoAnswer());
        return change;
    }

    private static Change withoutAnswer(Change change) {
        String action = change.before().task().action();
        return change.withProgress(progress -> progress.withoutAnswerOf(action)).withAttempt(Attempt::withoutText);
    }
}
