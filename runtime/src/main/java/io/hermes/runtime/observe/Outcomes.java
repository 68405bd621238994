package io.hermes.runtime.observe;

import com.google.common.collect.Iterables;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.webhook.Refusal;
import io.hermes.runtime.observe.FailureRun.Sort;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * This pod's refusals and failed attempts, until they are taken for the store, and when each resource last succeeded.
 * Its size is bounded by the rules, and a success takes no lock.
 */
public final class Outcomes {
    private static final List<Sort> OF_REFUSAL = List.of(Sort.REFUSED, Sort.REFUSED_IN_A_ROW, Sort.REFUSED_LATELY);
    private static final List<Sort> OF_FAILURE = List.of(Sort.FAILED_IN_A_ROW, Sort.FAILED_LATELY);

    private static final class OfResource {
        private final Map<FailureRun.Key, FailureRun> runs = new HashMap<>();
        private volatile long succeededAt = Long.MIN_VALUE;
        private volatile boolean failedLast;

        void succeeded(long at) {
            if (succeededAt != at) {
                succeededAt = at;
            }
            if (failedLast) {
                synchronized (this) {
                    failedLast = false;
                    runs.keySet().removeIf(key -> key.sort().endsWithSuccess());
                }
            }
        }

        synchronized void failed(FailureRun.Key key, FailureRun once) {
            failedLast = true;
            // A success in the same millisecond came before this.
            if (succeededAt == once.last()) {
                succeededAt = once.last() - 1;
            }
            FailureRun.add(runs, key, once);
        }

        synchronized void addTo(Map<FailureRun.Key, FailureRun> all, boolean forget) {
            runs.forEach((key, run) -> FailureRun.add(all, key, run));
            if (forget) {
                runs.clear();
            }
        }
    }

    private final Map<String, OfResource> collectors = new ConcurrentHashMap<>();
    private final Map<String, OfResource> executors = new ConcurrentHashMap<>();
    private final Clock clock;

    public Outcomes(Clock clock) {
        this.clock = clock;
    }

    /** The collector is empty for a request that reached none. */
    public void refused(String collector, Refusal.Reason reason) {
        FailureRun once = FailureRun.once(clock.millis(), "");
        OfResource own = of(collectors, collector);
        OF_REFUSAL.forEach(
                sort -> own.failed(new FailureRun.Key(sort, ResourceId.COLLECTOR, collector, reason.label()), once));
    }

    void accepted(String collector) {
        of(collectors, collector).succeeded(clock.millis());
    }

    /** {@code failure} must hold nothing of an event. */
    void failed(String executor, String failure) {
        FailureRun once = FailureRun.once(clock.millis(), failure);
        OfResource own = of(executors, executor);
        OF_FAILURE.forEach(sort -> own.failed(new FailureRun.Key(sort, ResourceId.EXECUTOR, executor, ""), once));
    }

    /** The target has started a run or told of its end, which ends its failures as a success does. */
    void worked(String executor) {
        succeeded(executor, clock.millis());
    }

    void succeeded(String executor, long at) {
        of(executors, executor).succeeded(at);
    }

    /** When the key's collector last took an event here, or its executor last succeeded here. */
    public long lastSuccess(FailureRun.Key key) {
        OfResource own = (key.kind().equals(ResourceId.COLLECTOR) ? collectors : executors).get(key.name());
        return own == null ? Long.MIN_VALUE : own.succeededAt;
    }

    /** Adds its runs to these, and keeps them. */
    public void copyTo(Map<FailureRun.Key, FailureRun> runs) {
        Iterables.concat(collectors.values(), executors.values()).forEach(own -> own.addTo(runs, false));
    }

    /** Adds its runs to these, and forgets them. */
    public void moveTo(Map<FailureRun.Key, FailureRun> runs) {
        Iterables.concat(collectors.values(), executors.values()).forEach(own -> own.addTo(runs, true));
    }

    private static OfResource of(Map<String, OfResource> resources, String name) {
        return resources.computeIfAbsent(name, unused -> new OfResource());
    }
}
