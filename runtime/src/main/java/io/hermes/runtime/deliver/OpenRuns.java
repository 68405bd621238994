package io.hermes.runtime.deliver;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.hermes.rules.engine.Run;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** How many runs each executor has in all pods, as this pod last heard. It only saves claims: the store has the last word. */
final class OpenRuns {
    private final Map<String, Integer> counts = new ConcurrentHashMap<>();
    private final Consumer<String> onRoom;

    /** {@code onRoom} is told of an executor that has fewer runs than before. */
    OpenRuns(Consumer<String> onRoom) {
        this.onRoom = onRoom;
    }

    int of(String executor) {
        return counts.getOrDefault(executor, 0);
    }

    void counted(String executor, int open) {
        Integer before = open == 0 ? counts.remove(executor) : counts.put(executor, open);
        if (before != null && open < before) {
            onRoom.accept(executor);
        }
    }

    void ended(String executor) {
        counted(executor, Math.max(0, of(executor) - 1));
    }

    void counted(List<Run> open) {
        Multiset<String> byExecutor =
                HashMultiset.create(Lists.transform(open, run -> run.task().executor()));
        Set.copyOf(Sets.union(counts.keySet(), byExecutor.elementSet()))
                .forEach(executor -> counted(executor, byExecutor.count(executor)));
    }
}
