package io.hermes.rules.testing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.TreeMultimap;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.MemoryCancelKeys;
import io.hermes.rules.engine.MemoryGroups;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.match.Route;
import io.hermes.rules.webhook.Senders;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Stands in for the database while a story runs. It carries out the engine's decisions, and makes none. */
final class StoryStore {
    private static final Comparator<Delivery> BY_TIME = Comparator.<Delivery>comparingLong(Delivery::dueAt)
            .thenComparing(Delivery::event)
            .thenComparingLong(Delivery::fence);
    private static final Comparator<Delivery> BY_PLACE = Comparator.<Delivery>comparingLong(
                    row -> requireNonNull(row.place()))
            .thenComparingLong(Delivery::fence);

    /** An event, and what belongs to it. */
    record Stored(UUID ref, Event event, List<Delivery> rows, List<Note> history, List<String> routes) {
        Subject subject() {
            return new Subject(
                    ref, List.copyOf(rows), false, () -> event, () -> new Subject.History(false, routes, history));
        }
    }

    private final Snapshot rules;
    private final LongSupplier clock;
    private final Map<UUID, Stored> events = new HashMap<>();
    private final Set<List<String>> identities = new HashSet<>();
    private final Map<List<String>, String> lastIdOfKey = new HashMap<>();
    private final TreeSet<Delivery> runnable = new TreeSet<>(BY_TIME);
    private final TreeMultimap<Long, Delivery> queues = TreeMultimap.create(Comparator.naturalOrder(), BY_PLACE);
    private final MemoryCancelKeys cancelKeys = new MemoryCancelKeys();
    private final MemoryGroups groups;
    private long counter;

    StoryStore(Snapshot rules, LongSupplier clock) {
        this.rules = rules;
        this.clock = clock;
        groups = new MemoryGroups(ref -> get(ref).subject(), changes -> write(changes, List.of()));
    }

    Stored get(UUID ref) {
        return requireNonNull(events.get(ref));
    }

    MemoryGroups groups() {
        return groups;
    }

    /** The ready or scheduled delivery that is due first. */
    Optional<Delivery> first() {
        return runnable.isEmpty() ? Optional.empty() : Optional.of(runnable.first());
    }

    /** Stores and routes an event, unless it is a duplicate. */
    Optional<Stored> arrive(Event event) {
        long now = clock.getAsLong();
        var ref = new UUID(now << 16, ++counter);
        Decision decision = Engine.decide(Subject.arriving(ref, event), rules, Circuit.CLOSED, Input.ARRIVED, now);
        List<String> routes = Lists.transform(requireNonNull(decision.routing()).takers(), Route::name);
        boolean rejected = routes.isEmpty()
                && rules.rules()
                        .collector(event.collector())
                        .filter(spec -> spec.onUnmatched() == CollectorSpec.OnUnmatched.Reject)
                        .isPresent();
        if (!rejected && !claimId(event)) {
            return Optional.empty();
        }
        var stored = new Stored(ref, event, new ArrayList<>(), new ArrayList<>(decision.notes()), routes);
        events.put(ref, stored);
        write(List.of(), decision.added());
        groups.arrived(event, stored.rows(), rules, now);
        cancelKeys.add(ref, decision.cancelKeys()).forEach(due -> decide(due.event(), due.input()));
        return Optional.of(stored);
    }

    private boolean claimId(Event event) {
        boolean isNew = identities.add(List.of(
                event.collector(),
                event.source(),
                event.id(),
                event.type(),
                Senders.subscription(event.id(), event.headers())));
        String last = lastIdOfKey.put(List.of(event.collector(), event.source(), event.key()), event.id());
        return isNew || (Senders.reportsState(event) && !event.id().equals(last));
    }

    /** Asks the engine about all of an event's deliveries, and carries out its answer. */
    void decide(UUID ref, Input input) {
        apply(Engine.decide(get(ref).subject(), rules, Circuit.CLOSED, input, clock.getAsLong())
                .changes());
    }

    void apply(List<Change> changes) {
        groups.applied(write(changes, List.of()), List.of());
    }

    Delivery lease(Delivery row) {
        Delivery leased = row.in(State.LEASED, row.reason(), Long.MAX_VALUE);
        remove(row);
        add(leased);
        return leased;
    }

    /** Gives the changes whose deliveries were still there. */
    private List<Change> write(List<Change> changes, List<Delivery> added) {
        List<Change> held = new ArrayList<>();
        List<Delivery> written = new ArrayList<>(added);
        for (Change change : changes) {
            Delivery before = change.before();
            List<Note> history = get(before.event()).history();
            Attempt attempt = change.attempt();
            if (attempt != null) {
                history.add(
                        new Note(before.event(), before.task(), before.tries().replay(), attempt));
            }
            if (remove(before)) {
                held.add(change);
                history.addAll(change.skipped());
                written.addAll(change.after());
            }
        }
        insert(written);
        List<Delivery> touched = Stream.concat(held.stream().map(Change::before), written.stream())
                .toList();
        touched.stream().flatMap(row -> Stream.ofNullable(row.order())).forEach(order -> unblockHead(order.queue()));
        touched.stream()
                .map(Delivery::event)
                .distinct()
                .filter(ref -> get(ref).rows().stream().anyMatch(RouteWaits::waits))
                .forEach(ref -> decide(ref, Input.OTHERS_CHANGED));
        return held;
    }

    /** One event's deliveries share a place in a queue, unless each goes to a broker on its own. */
    private void insert(List<Delivery> rows) {
        Map<List<Object>, Delivery.Order> shared = new HashMap<>();
        for (Delivery row : rows) {
            Delivery fenced = row.awaitsCall() ? row : row.withFence(++counter);
            Delivery.Order order = row.order();
            if (order == null || order.place() != null || !row.state().isPending()) {
                add(fenced);
                continue;
            }
            NavigableSet<Delivery> queue = queues.get(order.queue());
            Delivery.Order last =
                    order.after(queue.isEmpty() ? null : queue.last().place(), clock.getAsLong());
            Delivery.Order given = order.isForBroker()
                    ? last
                    : shared.computeIfAbsent(List.of(row.event(), order.queue()), first -> last);
            boolean goes =
                    queue.isEmpty() || Objects.equals(queue.first().place(), given.place()) || !order.waitsItsTurn();
            add(goes ? fenced.withOrder(given) : fenced.withOrder(given).in(State.BLOCKED, "", row.dueAt()));
        }
    }

    private void unblockHead(long queue) {
        NavigableSet<Delivery> rows = queues.get(queue);
        for (Delivery row : rows.stream()
                .takeWhile(row -> Objects.equals(row.place(), rows.first().place()))
                .toList()) {
            if (row.state() == State.BLOCKED) {
                remove(row);
                add(row.dueAt(row.dueAt(), clock.getAsLong()));
            }
        }
    }

    private void add(Delivery row) {
        get(row.event()).rows().add(row);
        if (row.place() != null) {
            queues.put(requireNonNull(row.order()).queue(), row);
        }
        boolean waitsForItsTime = row.state() == State.READY || row.state() == State.SCHEDULED;
        boolean suspended = rules.rules()
                .executor(row.executor())
                .filter(ExecutorSpec::suspend)
                .isPresent();
        if (waitsForItsTime && !suspended && !Seat.is(row) && !row.awaitsRun()) {
            runnable.add(row);
        }
    }

    private boolean remove(Delivery known) {
        List<Delivery> rows = get(known.event()).rows();
        Delivery row = Iterables.find(rows, each -> each.fence() == known.fence(), null);
        if (row == null) {
            return false;
        }
        runnable.remove(row);
        if (row.place() != null) {
            queues.remove(requireNonNull(row.order()).queue(), row);
        }
        return rows.remove(row);
    }
}
