package io.hermes.runtime.deliver;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.rules.engine.Bundle;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.store.CallSources;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes down how deliveries ended, many to a transaction, and keeps trying while the database is away. */
final class Settler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Settler.class);
    private static final int GROUP = 1000;
    private static final Duration LINGER = Duration.ofMillis(20);
    private static final Duration WAIT_FOR_BUNDLE = Duration.ofMillis(100);
    // An error that only looks like an outage must not keep leases alive for ever.
    private static final int TRIES_BEFORE_SPLITTING = 240;
    private static final Duration RETRY = Duration.ofMillis(250);

    /** Is told whether the change's fence still held. */
    interface Done {
        void settled(boolean applied);
    }

    /** The event is kept only while something follows from the change, since memory is freed cheaply only when young. */
    record Item(
            Change change,
            @Nullable CallSources sources,
            @Nullable Event event,
            Done done,
            long dueNanos) {}

    private final BlockingQueue<List<Item>> queue = new LinkedBlockingQueue<>();
    private final Semaphore hurry = new Semaphore(0);
    private final Deliveries deliveries;
    private final Handover handover;
    private final Alerts alerts;
    private final Consumer<List<Delivery>> onLate;
    private final Thread thread = Threads.named("settle").newThread(this::run);
    private volatile boolean closed;

    /** {@code onLate} is given the leases whose fences no longer held, once their attempts have been recorded. */
    Settler(Deliveries deliveries, Handover handover, Alerts alerts, Consumer<List<Delivery>> onLate) {
        this.onLate = onLate;
        this.deliveries = deliveries;
        this.handover = handover;
        this.alerts = alerts;
    }

    void start() {
        thread.start();
    }

    /** A change that nothing waits for lingers briefly, so that it shares its transaction with more. */
    void settle(Change change, @Nullable CallSources sources, @Nullable Event event, boolean awaited, Done done) {
        boolean urgent = awaited || !change.after().isEmpty() || change.before().order() != null;
        queue.add(List.of(item(change, sources, event, done, urgent ? Duration.ZERO : WAIT_FOR_BUNDLE)));
        if (urgent || queue.size() >= GROUP) {
            hurry.release();
        }
    }

    static Item urgent(Change change, @Nullable CallSources sources, Event event, Done done) {
        return item(change, sources, event, done, Duration.ZERO);
    }

    private static Item item(
            Change change, @Nullable CallSources sources, @Nullable Event event, Done done, Duration patience) {
        return new Item(
                change, sources, change.after().isEmpty() ? null : event, done, System.nanoTime() + patience.toNanos());
    }

    /** These go into one transaction, at once. */
    void settleTogether(List<Item> items) {
        if (!items.isEmpty()) {
            queue.add(items);
            hurry.release();
        }
    }

    private void run() {
        try {
            List<Item> taken = new ArrayList<>();
            while (!closed) {
                if (taken.isEmpty()) {
                    taken.addAll(queue.take());
                }
                if (queue.size() < GROUP) {
                    var unused = hurry.tryAcquire(LINGER.toMillis(), TimeUnit.MILLISECONDS);
                }
                hurry.drainPermits();
                for (int most = taken.size() + GROUP; taken.size() < most && !queue.isEmpty(); ) {
                    taken.addAll(queue.remove());
                }
                if (!queue.isEmpty()) {
                    hurry.release();
                }
                List<Item> due = removeDue(taken);
                if (!due.isEmpty()) {
                    write(due);
                }
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** Leaves those that can still wait for the rest of their bundle, since that saves unpacking it. */
    private static List<Item> removeDue(List<Item> items) {
        long now = System.nanoTime();
        Multiset<Bundle> patient = HashMultiset.create();
        Set<Bundle> overdue = new HashSet<>();
        for (Item item : items) {
            Bundle bundle = item.change().before().bundle();
            if (bundle != null) {
                (now - item.dueNanos() < 0 ? patient : overdue).add(bundle);
            }
        }
        List<Item> due = new ArrayList<>(items.size());
        List<Item> waiting = new ArrayList<>();
        for (Item item : items) {
            Bundle bundle = item.change().before().bundle();
            boolean goes = bundle == null || overdue.contains(bundle) || patient.count(bundle) == bundle.size();
            (goes ? due : waiting).add(item);
        }
        items.clear();
        items.addAll(waiting);
        return due;
    }

    private void write(List<Item> group) throws InterruptedException {
        for (int failures = 0; ; failures++) {
            try {
                announce(group, commit(group));
                return;
            } catch (RuntimeException e) {
                if (!(e instanceof StoreException store) || store.isAboutData() || failures == TRIES_BEFORE_SPLITTING) {
                    isolate(group, e);
                    return;
                }
                if (failures == 0) {
                    LOG.warn(
                            "cannot record how {} deliveries ended, and will try again: {}",
                            group.size(),
                            e.getMessage());
                }
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private List<Change> commit(List<Item> group) {
        Map<UUID, Event> events = new HashMap<>();
        Map<Long, CallSources> sources = new HashMap<>();
        List<Change> changes = new ArrayList<>(group.size());
        for (Item item : group) {
            changes.add(item.change());
            if (item.sources() != null) {
                sources.put(item.change().before().fence(), item.sources());
            }
            // A sibling may have been erased from an envelope during the call, so the next action reads it again.
            if (item.event() != null
                    && item.event().envelope() == null
                    && item.event().earlier().isEmpty()) {
                events.put(item.change().before().event(), item.event());
            }
        }
        return deliveries.settle(changes, sources, events, handover);
    }

    private void announce(List<Item> group, List<Change> applied) {
        Set<Long> fences =
                new HashSet<>(Lists.transform(applied, change -> change.before().fence()));
        List<Delivery> late = group.stream()
                .map(item -> item.change().before())
                .filter(before -> !fences.contains(before.fence()))
                .toList();
        if (!late.isEmpty()) {
            onLate.accept(late);
        }
        for (Item item : group) {
            // Of two changes under one fence, the first was applied.
            boolean held = fences.remove(item.change().before().fence());
            item.done().settled(held);
            if (held) {
                item.change().after().forEach(after -> alerts.ifDead(after, item.event()));
            }
        }
    }

    /** One change that the database refuses must not hold up the others. Its lease runs out, which counts as a failure. */
    private void isolate(List<Item> group, RuntimeException cause) throws InterruptedException {
        if (group.size() == 1) {
            LOG.error(
                    "cannot record how a delivery of {} ended",
                    group.get(0).change().before().event(),
                    cause);
            group.get(0).done().settled(false);
            return;
        }
        write(group.subList(0, group.size() / 2));
        write(group.subList(group.size() / 2, group.size()));
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(1));
    }
}
