package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult.Kind;
import java.util.HashSet;
import java.util.Set;

/** What one executor's calls could rightly have told a circuit breaker since the executor was last edited. */
final class TargetModel {
    private static final int UNANSWERED_TO_OPEN = 3;
    private static final int FAILED_TO_OPEN = 16;

    private final Set<String> unansweredEvents = new HashSet<>();
    private final Set<String> failedEvents = new HashSet<>();
    private boolean wasUnwell;
    private long firstFailureAt = Long.MAX_VALUE;

    void called(Call call, Targets targets, long now) {
        if (call.result().compareTo(Kind.ERROR) < 0) {
            return;
        }
        firstFailureAt = Math.min(firstFailureAt, now);
        wasUnwell |= !targets.isWell(call.executor());
        for (Call.Item item : call.items()) {
            Kind own = targets.resultWhenWell(call.executor(), item.event());
            if (own == Kind.NO_ANSWER) {
                unansweredEvents.add(item.event());
            }
            if (own.compareTo(Kind.ERROR) >= 0) {
                failedEvents.add(item.event());
            }
        }
    }

    /** Nobody can tell several events that get no answer from a target that gives none. */
    boolean mayLookDown() {
        return wasUnwell || unansweredEvents.size() >= UNANSWERED_TO_OPEN;
    }

    boolean mayBeOpen() {
        return mayLookDown() || failedEvents.size() >= FAILED_TO_OPEN;
    }

    boolean mayBeOpenSince(long time) {
        return mayBeOpen() && firstFailureAt <= time;
    }
}
