package io.hermes.runtime.admin;

import io.hermes.rules.engine.State;
import io.hermes.runtime.store.Counters;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * The deliveries that an executor still owes.
 *
 * @param oldestSeconds how long the oldest due one has waited
 */
record Load(long backlog, long oldestSeconds, long deadLetters) {
    static final Load NONE = new Load(0, 0, 0);

    /** Leaves out executors that owe nothing. */
    static Map<String, Load> byExecutor(Counters counters, Instant now) {
        Map<String, Load> loads = new TreeMap<>();
        counters.deliveries().forEach((group, n) -> {
            if (group.state() != State.CANCELLED) {
                loads.merge(
                        group.task().executor(),
                        group.state().isPending() ? new Load(n, 0, 0) : new Load(0, 0, n),
                        Load::plus);
            }
        });
        loads.replaceAll((executor, load) -> load.backlog() == 0
                ? load
                : load.plus(new Load(
                        0,
                        Duration.between(counters.oldestDue(executor).orElse(now), now)
                                .toSeconds(),
                        0)));
        return loads;
    }

    Load plus(Load other) {
        return new Load(
                backlog + other.backlog, Math.max(oldestSeconds, other.oldestSeconds), deadLetters + other.deadLetters);
    }
}
