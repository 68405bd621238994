package io.hermes.runtime.simulation;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Rate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;

/** The store's mechanics without a database: fences, leases, ordering queues, rate limits and the pods' revisions. */
final class MemoryStore {
    static final long LEASE_MILLIS = 30_000;
    private static final long RUNNING_MILLIS = 15_000;

    /** An event, and what belongs to it. */
    static final class Entry {
        final UUID ref;
        final Event event;
        final List<Delivery> rows = new ArrayList<>();
        final List<Note> history = new ArrayList<>();
        List<String> routes = List.of();
        boolean erased;
        boolean cancels;
        long changedAt;

        Entry(UUID ref, Event event) {
            this.ref = ref;
            this.event = event;
        }

        EventStatus status() {
            return routes.isEmpty() && !cancels
                    ? EventStatus.UNMATCHED
                    : EventStatus.of(Lists.transform(rows, Delivery::state));
        }

        EventView view() {
            return new EventView(event.id(), status(), List.copyOf(rows), () -> history);
        }

        Subject subject() {
            return new Subject(
                    ref, List.copyOf(rows), erased, () -> event, () -> new Subject.History(false, routes, history));
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Long> nextCallAt = new HashMap<>();
    private final TreeMap<Integer, Long> revisionSeenAt = new TreeMap<>();
    private final Set<Long> changedQueues = new HashSet<>();
    private final Set<Long> entering = new HashSet<>();
    private boolean inTransaction;
    private long counter;

    Entry add(Event event) {
        var entry = new Entry(new UUID(event.receivedAt().toEpochMilli() << 16, ++counter), event);
        entries.add(entry);
        return entry;
    }

    Optional<Entry> find(String id) {
        return entries.stream().filter(entry -> entry.event.id().equals(id)).findFirst();
    }

    Optional<Entry> find(UUID ref) {
        for (Entry entry : entries) {
            if (entry.ref.equals(ref)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    List<Entry> entries() {
        return entries;
    }

    List<Delivery> select(Predicate<Delivery> condition) {
        List<Delivery> found = new ArrayList<>();
        for (Entry entry : entries) {
            for (Delivery row : entry.rows) {
                if (condition.test(row)) {
                    found.add(row);
                }
            }
        }
        return found;
    }

    /** Applies a decision as one transaction, and says whether all its fences held. */
    boolean commit(Entry entry, Decision decision, long now) {
        boolean held = true;
        List<Delivery> written = new ArrayList<>(decision.added());
        Set<Long> queues = new HashSet<>();
        for (Change change : decision.changes()) {
            Delivery before = change.before();
            if (change.attempt() != null) { // The history does not say which executor was a fallback.
                entry.history.add(new Note(
                        entry.ref,
                        before.task().on(before.executor(), false),
                        before.tries().replay(),
                        change.attempt()));
            }
            if (entry.rows.removeIf(row -> row.fence() == before.fence())) {
                entry.history.addAll(change.skipped());
                written.addAll(change.after());
                if (before.order() != null) {
                    queues.add(before.order().queue());
                }
            } else {
                held = false;
            }
        }
        Map<Long, Long> joined = new HashMap<>();
        Map<Long, Boolean> wasEmpty = new HashMap<>();
        List<Delivery> joining =
                written.stream().filter(MemoryStore::joinsQueue).toList();
        written.stream()
                .filter(row -> !joinsQueue(row))
                .forEach(row -> entry.rows.add(asStored(row.awaitsCall() ? row : row.withFence(++counter))));
        for (Delivery row : joining) {
            long queue = row.order().queue();
            if (!joined.containsKey(queue) || row.isOrderedForBroker()) {
                Long tail = inQueue(queue).stream()
                        .map(Delivery::place)
                        .max(Long::compare)
                        .orElse(null);
                wasEmpty.put(queue, tail == null);
                joined.put(queue, row.order().after(tail, now).place());
            }
            Delivery placed =
                    row.withOrder(new Delivery.Order(queue, joined.get(queue))).withFence(++counter);
            boolean goes = wasEmpty.get(queue) || !row.order().waitsItsTurn();
            entry.rows.add(goes ? placed : placed.in(State.BLOCKED, "", row.dueAt()));
        }
        written.stream()
                .filter(row -> row.order() != null)
                .forEach(row -> queues.add(row.order().queue()));
        changedQueues.addAll(queues);
        if (decision.routing() != null && decision.changesAnything() && !entry.routes.isEmpty()) {
            entering.addAll(queues);
        }
        if (!inTransaction) {
            activateHeads(now);
        }
        entry.history.addAll(decision.notes());
        if (decision.routing() != null) {
            entry.routes = decision.routing().routes().stream()
                    .map(route -> route.name())
                    .toList();
        }
        entry.erased |= decision.erases();
        entry.cancels |= decision.cancelKeys().stream().anyMatch(key -> key.role() == CancelKey.Role.CANCELS);
        entry.changedAt = held && decision.changesAnything() ? now : entry.changedAt;
        return held;
    }

    /** Like a reroute, an abort may put a delivery ahead of a queue's head. */
    void putBack(Entry entry, Decision decision, long now) {
        together(now, () -> {
            commit(entry, decision, now);
            entering.addAll(changedQueues);
        });
    }

    /** Makes one transaction of several commits. */
    void together(long now, Runnable commits) {
        inTransaction = true;
        commits.run();
        inTransaction = false;
        activateHeads(now);
    }

    private void activateHeads(long now) {
        changedQueues.forEach(queue -> activateHead(queue, now));
        changedQueues.clear();
        entering.clear();
    }

    /** A row has only a queue and a place. */
    private static Delivery asStored(Delivery row) {
        return row.order() == null
                ? row
                : row.withOrder(new Delivery.Order(row.order().queue(), row.place()));
    }

    /** The other rows in the queue of this one, by place. */
    List<Delivery> others(Delivery head) {
        List<Delivery> rows = inQueue(head.order().queue());
        rows.removeIf(row -> row.fence() == head.fence());
        rows.sort(Comparator.comparing(Delivery::place));
        return rows;
    }

    private static boolean joinsQueue(Delivery row) {
        return row.state().isPending() && row.order() != null && row.place() == null;
    }

    private List<Delivery> inQueue(long queue) {
        return select(row -> row.place() != null && row.order().queue() == queue);
    }

    /** Unblocks the rows with the lowest place. If they have just arrived there, the former head must wait again. */
    private void activateHead(long queue, long now) {
        List<Delivery> rows = inQueue(queue);
        long head = rows.stream().mapToLong(Delivery::place).min().orElse(0);
        if (rows.stream().noneMatch(row -> row.place() == head && row.state() == State.BLOCKED)) {
            return;
        }
        for (Delivery row : rows) {
            if (row.place() == head && row.state() == State.BLOCKED) {
                // It keeps its fence, under which a call may still be carrying it as a follower.
                Collections.replaceAll(find(row.event()).orElseThrow().rows, row, row.dueAt(row.dueAt(), now));
            } else if (row.place() != head
                    && row.state().isPending()
                    && row.state() != State.LEASED
                    && row.state() != State.BLOCKED
                    && (entering.contains(queue) || !row.isOrderedForBroker())) {
                rewrite(row, row.in(State.BLOCKED, "", row.dueAt()));
            }
        }
    }

    Delivery lease(Delivery row, long now) {
        return rewrite(row, row.in(State.LEASED, row.reason(), now + LEASE_MILLIS));
    }

    void renew(Delivery leased, long now) {
        find(leased.event())
                .ifPresent(entry -> entry.rows.replaceAll(row -> row.fence() == leased.fence()
                                || row.twin().fence() == leased.fence()
                        ? row.in(row.awaitsCall() ? State.CANCELLED : State.LEASED, row.reason(), now + LEASE_MILLIS)
                        : row));
    }

    /** Makes ready what has come due, and what has lost its owner. */
    void wake(long now) {
        for (Delivery row :
                select(row -> (row.state() == State.SCHEDULED || row.state() == State.LEASED) && row.dueAt() <= now)) {
            rewrite(
                    row,
                    row.state() == State.LEASED
                            ? row.in(
                                    State.READY,
                                    Delivery.LEASE_EXPIRED,
                                    row.origin().at())
                            : row.dueAt(row.dueAt(), now));
        }
    }

    private Delivery rewrite(Delivery row, Delivery next) {
        Delivery fenced = next.withFence(++counter);
        find(row.event()).orElseThrow().rows.replaceAll(old -> old.fence() == row.fence() ? fenced : old);
        return fenced;
    }

    boolean takePermit(String executor, Rate rate, long now) {
        Rate.Grant grant = rate.grant(1, nextCallAt.getOrDefault(executor, 0L), now * 1000);
        nextCallAt.put(executor, grant.nextAt());
        return grant.calls() > 0;
    }

    void announce(int revision, long now) {
        revisionSeenAt.put(revision, now);
    }

    int newestRunning(long now) {
        for (var seen : revisionSeenAt.descendingMap().entrySet()) {
            if (now - seen.getValue() < RUNNING_MILLIS) {
                return seen.getKey();
            }
        }
        return 0;
    }

    /** The highest revision that a pod has announced and that passes the test. */
    int highestAnnounced(Predicate<Integer> test) {
        return revisionSeenAt.descendingKeySet().stream()
                .filter(test)
                .findFirst()
                .orElse(0);
    }
}
