package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.sql.Sql;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the rest of the store must know of who runs with whom: to load a call, to erase, and to remove. */
public final class GroupMembers {
    /** A group with its members, oldest first. */
    public record Listed(Group group, List<Group.Member> members) {}

    private GroupMembers() {}

    /** The groups that hold or held an event. */
    public static List<Listed> of(Sql sql, UUID event) {
        return listed(sql, GroupRows.holding(sql, List.of(event)).keySet());
    }

    private static List<Listed> ledBy(Sql sql, Collection<UUID> events) {
        return listed(sql, GroupRows.ledBy(sql, events));
    }

    private static List<Listed> listed(Sql sql, Collection<Group> groups) {
        ListMultimap<UUID, Group.Member> members = Multimaps.index(
                GroupRows.members(sql, groups).stream()
                        .sorted(Comparator.comparing(Group.Member::event))
                        .toList(),
                Group.Member::group);
        return groups.stream()
                .map(group -> new Listed(group, members.get(group.id())))
                .toList();
    }

    /** The other members of the groups that these leaders run now. */
    private static Map<Seat.Id, List<UUID>> others(Sql sql, Set<UUID> leaders) {
        Map<Seat.Id, List<UUID>> others = new HashMap<>();
        for (Listed listed : ledBy(sql, leaders)) {
            UUID leader = requireNonNull(listed.group().leader());
            if (listed.group().phase() != Group.Phase.ENDED) {
                others.put(
                        new Seat.Id(leader, listed.group().route()),
                        listed.members().stream()
                                .map(Group.Member::event)
                                .filter(event -> !event.equals(leader))
                                .toList());
            }
        }
        return others;
    }

    /** For each of these deliveries that runs for a group, the group's other events. They come without their envelopes. */
    static Map<Seat.Id, List<Event>> earlier(Sql sql, List<Delivery> deliveries) {
        Set<Seat.Id> wanted = deliveries.stream()
                .filter(delivery -> delivery.origin().gathered())
                .map(Seat.Id::of)
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return Map.of();
        }
        Map<Seat.Id, List<UUID>> others = Maps.filterKeys(
                others(sql, wanted.stream().map(Seat.Id::event).collect(Collectors.toSet())), wanted::contains);
        Map<UUID, StoredEvent> events = Maps.uniqueIndex(
                sql.query(
                        EventRows.BY_REF,
                        EventRows.REFS.of(
                                others.values().stream().flatMap(List::stream).collect(Collectors.toSet())),
                        EventRows::read),
                StoredEvent::ref);
        return Map.copyOf(Maps.transformValues(
                others,
                refs -> refs.stream()
                        .map(events::get)
                        .filter(Objects::nonNull)
                        .map(StoredEvent::event)
                        .toList()));
    }

    /** The events whose calls may have read any of these as a member of their group. */
    static Set<UUID> leadersOf(Sql sql, Collection<UUID> members) {
        return GroupRows.holding(sql, members).entries().stream()
                .flatMap(held ->
                        Stream.ofNullable(held.getKey().leader()).filter(leader -> !leader.equals(held.getValue())))
                .collect(Collectors.toSet());
    }

    /** The calls that read the members of a group which has lost one to an erasure since. */
    static Set<ReadRows.Call> outdated(Sql sql, Collection<ReadRows.Call> calls) {
        List<ReadRows.Call> readers =
                calls.stream().filter(call -> call.reads().hasMembers()).toList();
        if (readers.isEmpty()) {
            return Set.of();
        }
        Map<Seat.Id, List<UUID>> others =
                others(sql, readers.stream().map(ReadRows.Call::event).collect(Collectors.toSet()));
        Set<UUID> erased = Maps.filterValues(
                        EventRows.standings(
                                sql,
                                others.values().stream().flatMap(List::stream).collect(Collectors.toSet())),
                        EventRows.Standing::erased)
                .keySet();
        return readers.stream()
                .filter(call -> {
                    List<UUID> members = others.get(
                            new Seat.Id(call.event(), call.reads().task().route()));
                    return members == null || !Collections.disjoint(members, erased);
                })
                .collect(Collectors.toSet());
    }

    /** Forgets the groups of these finished events, and gives the events that can go. A leader stays while its seats have yet to hear its outcome, and while an erasure of a member must reach its children. */
    static List<UUID> release(Sql sql, List<UUID> finished) {
        List<Group> groups = GroupRows.ledBy(sql, finished);
        if (groups.isEmpty()) {
            return finished;
        }
        Set<UUID> staying = groups.stream()
                .filter(group -> group.phase() == Group.Phase.RUNNING || group.phase() == Group.Phase.DEAD)
                .map(Group::leader)
                .collect(Collectors.toCollection(HashSet::new));
        Multimap<UUID, UUID> children = HashMultimap.create();
        for (ReadRows.Row read : ReadRows.of(
                sql,
                groups.stream().map(group -> requireNonNull(group.leader())).collect(Collectors.toSet()))) {
            read.child().ifPresent(child -> children.put(child, read.event()));
        }
        EventRows.standings(sql, children.keySet()).keySet().forEach(child -> staying.addAll(children.get(child)));
        List<Group> gone = groups.stream()
                .filter(group -> !staying.contains(group.leader()))
                .toList();
        GroupRows.save(sql, gone, List.of(), List.of(), GroupRows.members(sql, gone));
        return finished.stream().filter(ref -> !staying.contains(ref)).toList();
    }
}
