package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Shows the engine what has happened to groups, and gives its decisions to a {@link GroupStore}. It decides nothing. */
public record Gatherer(GroupStore store, Snapshot rules, LongSupplier clock) {

    /** Adds seats to the open groups of their keys, in this order. */
    public void join(List<Input.Join> joins) {
        Map<UUID, Group> open =
                new HashMap<>(store.open(joins.stream().map(Gatherer::key).collect(Collectors.toSet())));
        List<Group> before = List.copyOf(open.values());
        long now = clock.getAsLong(); // Read under the keys' locks, so that a key's groups come due in their order.
        Map<UUID, Group> after = new LinkedHashMap<>();
        List<Group.Member> joined = new ArrayList<>(joins.size());
        for (Input.Join join : joins) {
            UUID key = key(join);
            Group.Member member = null;
            while (member == null) {
                Group group = open.containsKey(key) ? open.remove(key) : Group.openedBy(join.seat(), key, now);
                GroupDecision decision = Engine.decide(new GroupSubject(group, List.of(), Map.of()), rules, join, now);
                Group next = requireNonNull(decision.group());
                after.put(next.id(), next);
                if (next.phase() == Group.Phase.OPEN) {
                    open.put(key, next);
                }
                member = decision.joined();
            }
            joined.add(member);
        }
        store.save(before, after.values(), joined, List.of());
    }

    private static UUID key(Input.Join join) {
        return requireNonNull(Seat.key(join.seat()));
    }

    /** Decides about groups that are due, in this order. */
    public void due(List<Group> groups) {
        decide(groups, Input.DUE);
    }

    private void decide(List<Group> groups, Input input) {
        if (groups.isEmpty()) {
            return;
        }
        List<Group.Member> all = new ArrayList<>(store.members(groups));
        all.sort(Comparator.comparing(Group.Member::event));
        ListMultimap<UUID, Group.Member> members = Multimaps.index(all, Group.Member::group);
        Map<UUID, Subject> events =
                store.events(all.stream().map(Group.Member::event).collect(Collectors.toSet()));
        long now = clock.getAsLong();
        List<Group> after = new ArrayList<>();
        List<Group.Member> left = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        for (Group group : groups) {
            GroupDecision decision =
                    Engine.decide(new GroupSubject(group, members.get(group.id()), events), rules, input, now);
            Optional.ofNullable(decision.group()).ifPresent(after::add);
            left.addAll(decision.left());
            changes.addAll(decision.changes());
        }
        store.save(groups, after, List.of(), left);
        store.apply(changes);
    }

    /** Follows up on changes that {@linkplain Seat#newsToGroups concern a group}, and gives those that must come again. */
    public List<Seat.Id> changed(Collection<Seat.Id> changed) {
        Set<UUID> refs = changed.stream().map(Seat.Id::event).collect(Collectors.toSet());
        Set<Seat.Id> wanted = Set.copyOf(changed);
        SetMultimap<Group, UUID> held = Multimaps.filterEntries(
                store.holding(refs),
                entry -> wanted.contains(
                        new Seat.Id(entry.getValue(), entry.getKey().route())));
        decide(
                held.keySet().stream()
                        .sorted(Comparator.comparing(Group::opener))
                        .toList(),
                Input.REVIEW);
        Set<Seat.Id> loose = new HashSet<>(wanted);
        store.holding(refs).forEach((group, event) -> loose.remove(new Seat.Id(event, group.route())));
        return seat(loose.stream()
                .sorted(Comparator.comparing(Seat.Id::event).thenComparing(Seat.Id::route))
                .toList());
    }

    /** Finds a place for those that wait and belong to no group. */
    private List<Seat.Id> seat(List<Seat.Id> loose) {
        Map<UUID, Subject> events =
                store.events(loose.stream().map(Seat.Id::event).collect(Collectors.toSet()));
        long now = clock.getAsLong();
        List<Seat.Id> again = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        List<Input.Join> joins = new ArrayList<>();
        for (Seat.Id id : loose) {
            Subject subject = events.get(id.event());
            List<Delivery> own = subject == null || subject.erased()
                    ? List.of()
                    : subject.deliveries().stream().filter(id::includes).toList();
            if (subject == null || own.isEmpty()) {
                continue;
            }
            Delivery first = own.get(0);
            if (first.origin().gathered()) {
                // An aborted reroute has put a leader back after its group broke up.
                changes.addAll(StartedGroups.backToSeat(subject, own, false, now));
            } else if (Seat.is(first) && first.state().isPending()) {
                Decision decision =
                        Engine.decide(Subject.of(first, subject.event()), rules, Circuit.CLOSED, Input.REVIEW, now);
                if (decision.later()) {
                    again.add(id);
                }
                for (Change change : decision.changes()) {
                    changes.add(change);
                    change.after().stream()
                            .filter(next -> Seat.is(next, Seat.GATHERING))
                            .forEach(seat -> joins.add(
                                    new Input.Join(seat, subject.event().get())));
                }
            }
        }
        if (!joins.isEmpty()) {
            join(joins);
        }
        store.apply(changes);
        return again;
    }
}
