package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.event.Event;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups for previews and simulations, whose events and deliveries are kept by the caller. It is for one thread. */
public final class MemoryGroups implements GroupStore {
    private final Function<UUID, @Nullable Subject> events;
    private final Consumer<List<Change>> apply;
    private final Map<UUID, Group> groups = new LinkedHashMap<>();
    private final ListMultimap<UUID, Group.Member> members = ArrayListMultimap.create();
    private final Set<Seat.Id> changed = new LinkedHashSet<>();

    /**
     * Starts without groups.
     *
     * @param events gives an event with all its deliveries
     * @param apply carries out what groups decide
     */
    public MemoryGroups(Function<UUID, @Nullable Subject> events, Consumer<List<Change>> apply) {
        this.events = events;
        this.apply = apply;
    }

    /** Call it with the deliveries that an event's arrival has added. */
    public void arrived(Event event, List<Delivery> added, Snapshot rules, long now) {
        new Gatherer(this, rules, () -> now)
                .join(added.stream()
                        .filter(delivery -> Seat.is(delivery, Seat.GATHERING))
                        .map(seat -> new Input.Join(seat, event))
                        .toList());
    }

    /** Call it with every other decision that has been carried out. */
    public void applied(List<Change> changes, List<Delivery> added) {
        changed.addAll(Seat.newsToGroups(changes, added));
    }

    /** Reviews the groups that have had a change or are due, and tells whether there were any. */
    public boolean review(Snapshot rules, long now) {
        var gatherer = new Gatherer(this, rules, () -> now);
        List<Seat.Id> told = List.copyOf(changed);
        changed.clear();
        List<Seat.Id> again = gatherer.changed(told);
        changed.addAll(again);
        List<Group> due = groups.values().stream()
                .filter(group -> group.dueAt() != null && group.dueAt() <= now)
                .sorted(Comparator.<Group>comparingLong(group -> requireNonNull(group.dueAt()))
                        .thenComparing(Group::opener))
                .toList();
        gatherer.due(due);
        return again.size() < told.size() || !due.isEmpty();
    }

    /** When the next group that has not started comes due. */
    public OptionalLong nextDeadline() {
        return groups.values().stream()
                .filter(group -> !group.phase().hasStarted())
                .mapToLong(group -> requireNonNull(group.dueAt()))
                .min();
    }

    /** The event for a decision about this delivery, which for a group's has the other members. */
    public Event eventOf(Delivery delivery) {
        List<Event> earlier = groups.values().stream()
                .filter(group -> delivery.origin().gathered()
                        && group.phase() != Group.Phase.ENDED
                        && delivery.event().equals(group.leader())
                        && group.route().equals(delivery.task().route()))
                .flatMap(group -> members.get(group.id()).stream())
                .map(Group.Member::event)
                .filter(member -> !member.equals(delivery.event()))
                .sorted()
                .map(this::event)
                .map(event -> event.withContent(event.headers(), event.query(), event.body(), null))
                .toList();
        return event(delivery.event()).after(earlier);
    }

    private Event event(UUID ref) {
        return requireNonNull(events.apply(ref)).event().get();
    }

    @Override
    public Map<UUID, Group> open(Set<UUID> keys) {
        return groups.values().stream()
                .filter(group -> group.phase() == Group.Phase.OPEN && keys.contains(group.key()))
                .collect(Collectors.toMap(Group::key, group -> group));
    }

    @Override
    public SetMultimap<Group, UUID> holding(Set<UUID> refs) {
        SetMultimap<Group, UUID> held = HashMultimap.create();
        for (Group.Member member : members.values()) {
            Group group = requireNonNull(groups.get(member.group()));
            if (refs.contains(member.event()) && group.phase() != Group.Phase.ENDED) {
                held.put(group, member.event());
            }
        }
        return held;
    }

    @Override
    public List<Group.Member> members(Collection<Group> of) {
        return of.stream().flatMap(group -> members.get(group.id()).stream()).toList();
    }

    @Override
    public Map<UUID, Subject> events(Set<UUID> refs) {
        return refs.stream()
                .flatMap(ref -> Stream.ofNullable(events.apply(ref)))
                .collect(Collectors.toMap(Subject::ref, subject -> subject));
    }

    @Override
    public void save(
            Collection<Group> before, Collection<Group> after, List<Group.Member> joined, List<Group.Member> left) {
        before.forEach(group -> groups.remove(group.id()));
        after.forEach(group -> groups.put(group.id(), group));
        left.forEach(member -> members.remove(member.group(), member));
        joined.forEach(member -> members.put(member.group(), member));
    }

    @Override
    public void apply(List<Change> changes) {
        if (!changes.isEmpty()) {
            apply.accept(changes);
            changed.addAll(Seat.leftJoining(changes));
        }
    }
}
