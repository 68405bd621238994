package io.hermes.runtime.deliver;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.State;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the runs on record to their ends, and has those stopped that no delivery wants any more. Every pod does so for
 * every run, so none needs a lease. A run that waits costs a row in each scan, and no thread.
 */
final class RunFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunFollower.class);
    private static final Duration SCAN = Duration.ofMillis(250);
    // Only runs of an executor that is gone can turn up in a pod that has none which starts them.
    private static final Duration SCAN_WHEN_UNUSED = Duration.ofSeconds(10);
    private static final int LOOKS_AT_ONCE = 4;

    /** What this pod remembers of a run. */
    private static final class Followed {
        volatile boolean busy;
        volatile boolean changed = true;
        volatile long lookAgainNanos;
        volatile long lookedAt;
        long ownerFence;
    }

    private final DeliveryServices services;
    private final Runners runners;
    private final RunLooks looks;
    private final BooleanSupplier used;
    private final Chore scanning = new Chore("following runs", this::scan, Duration.ofSeconds(1));
    private final Map<String, Followed> followed = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            LOOKS_AT_ONCE, LOOKS_AT_ONCE, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("run"));

    /** {@code used} tells whether any executor in this pod starts runs. */
    RunFollower(
            DeliveryServices services,
            Runners runners,
            Handover handover,
            Supplier<Configuration> configuration,
            BooleanSupplier used) {
        this.services = services;
        this.runners = runners;
        this.used = used;
        looks = new RunLooks(services, runners, handover, configuration, this::changed);
        threads.allowCoreThreadTimeOut(true);
    }

    Chore chore() {
        return scanning;
    }

    private void changed(String id) {
        Followed known = followed.get(id);
        if (known != null) {
            known.changed = true;
            scanning.wake();
        }
    }

    private Duration scan() {
        List<Run> open = services.runs().open();
        Set<String> ids = open.stream().map(Run::id).collect(Collectors.toSet());
        followed.keySet().retainAll(ids);
        runners.retain(ids);
        services.openRuns().counted(open);
        if (open.isEmpty()) {
            return used.getAsBoolean() ? SCAN : SCAN_WHEN_UNUSED;
        }
        Multimap<UUID, Delivery> deliveries = Multimaps.index(
                services.deliveries().ofEvents(open.stream().map(Run::event).collect(Collectors.toSet())),
                Delivery::event);
        for (Run run : open) {
            Followed known = followed.computeIfAbsent(run.id(), id -> new Followed());
            if (!known.busy) {
                follow(run, known, run.stopping() ? Optional.empty() : owner(run, known, deliveries.get(run.event())));
            }
        }
        return SCAN;
    }

    /** One that has changed before its progress could be read may be the owner, so it counts as that for now. */
    private Optional<Delivery> owner(Run run, Followed known, Collection<Delivery> ofEvent) {
        Optional<Delivery> owner = ofEvent.stream()
                .filter(delivery -> delivery.state().isPending()
                        && delivery.task().action().equals(run.task().action()))
                .filter(delivery -> delivery.fence() == known.ownerFence
                        || services.runs()
                                .whole(delivery)
                                .map(whole -> Run.idOf(whole).equals(run.id()))
                                .orElse(true))
                .findFirst();
        long fence = owner.map(Delivery::fence).orElse(0L);
        if (fence != known.ownerFence
                && owner.filter(delivery -> !delivery.awaitsRun()).isPresent()) {
            known.changed = true; // A reroute or a lost answer has left it waiting for something else.
        }
        known.ownerFence = fence;
        return owner;
    }

    private void follow(Run run, Followed known, Optional<Delivery> owner) {
        long now = services.clock().millis();
        boolean due = known.changed || System.nanoTime() - known.lookAgainNanos >= 0;
        if (owner.isEmpty()) {
            if (run.stopping() ? due : services.runs().abandon(run)) {
                inBackground(run, known, now, () -> looks.stop(run));
            }
        } else if (owner.get().state() != State.LEASED) { // Else the call that starts it has the say.
            Delivery delivery = owner.get();
            long endBy = run.endBy(delivery, services.versions().current(), now);
            if (due || (known.lookedAt < endBy && endBy <= now)) {
                inBackground(run, known, now, () -> looks.look(run, delivery));
            }
        }
    }

    /** The step tells how long the run can do without another. */
    private void inBackground(Run run, Followed known, long now, Supplier<Duration> step) {
        known.busy = true;
        known.changed = false;
        known.lookedAt = now;
        threads.execute(() -> {
            Duration rest = RunLooks.UNWATCHED;
            try {
                rest = step.get();
            } catch (StoreException e) {
                LOG.debug("cannot record how a run stands, and will try again: {}", e.getMessage());
            } catch (RuntimeException e) {
                LOG.warn("cannot follow the run {} of event {}, and will try again", run.id(), run.event(), e);
            } finally {
                known.lookAgainNanos = System.nanoTime() + rest.toNanos();
                known.busy = false;
                if (known.changed || rest.isZero()) {
                    scanning.wake();
                }
            }
        });
    }

    @Override
    public void close() {
        threads.shutdownNow();
        runners.close();
    }
}
