package io.hermes.runtime.simulation;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the model knows of one action for one event. It keeps its identity when a reroute gives it to another route. */
final class ActionModel {
    /** The first executor or the fallback. */
    static final class Side {
        @Nullable
        String key;
        /** The target refused the key for good, so the next call needs another. */
        boolean refused;
        /** At most how many of its calls since the last replay count against its retries. */
        int failures;
    }

    final String name;
    final Side first = new Side();
    final Side fallback = new Side();

    /** Its delivery as last seen. */
    @Nullable
    Delivery row;
    /** Whether the rest of its chain waits for it. */
    boolean leadsChain;
    /** When its event arrived, or was replayed. */
    long startedAt;
    /** It may not be called before this. */
    long notBefore;

    @Nullable
    String queue;
    /** Its turn in the queue, or null while it is out of it. */
    @Nullable
    Long turn;
    /** It only holds its turn for a later action, which goes to a broker. */
    boolean goesAhead;

    /** A target has accepted it, though a person ended it while a call carried it behind an earlier event. */
    boolean acceptedAsFollower;

    /** A reroute put an earlier event ahead of it while its call was under way. */
    boolean overtaken;

    /** The executors whose successes the store was told of, in time or not. */
    final Set<String> succeededOn = new HashSet<>();
    /** Its success was reported in time, since the last replay of the whole event. */
    boolean finished;
    /** A target has accepted it since then, or a reroute may count an earlier success. */
    boolean accepted;

    /** The last call that held it. */
    @Nullable
    Call lastCall;
    /** Whether the pod that made that call has just reported it. */
    boolean justEnded;
    /** What the breaker that hears of that call knows, even if the executor has been edited since. */
    @Nullable
    TargetModel lastTarget;

    boolean hasFailedInBatch;

    /** Whether the store has been told how its last call ended. */
    boolean wasReported;

    /** The target accepted the call during which it was cancelled, and the store was told before the lease ran out. */
    boolean acceptedDespiteCancel;

    ActionModel(String name) {
        this.name = name;
    }

    Side side(String executor) {
        return executor.equals(Config.FALLBACK) ? fallback : first;
    }

    boolean is(State state) {
        return row != null && row.state() == state;
    }

    void restart(long now) {
        startedAt = now;
        notBefore = now;
        first.failures = 0;
        fallback.failures = 0;
    }

    /** Gives what stays under the old route's name, which is the record of its successes. */
    ActionModel leaveRoute() {
        ActionModel left = repeated();
        left.accepted = accepted;
        left.finished = finished;
        if (!finished) {
            succeededOn.clear();
        }
        return left;
    }

    /** The same action for a replay of its succeeded event, which owes it afresh under new keys. */
    ActionModel repeated() {
        var again = new ActionModel(name);
        again.succeededOn.addAll(succeededOn);
        return again;
    }
}
