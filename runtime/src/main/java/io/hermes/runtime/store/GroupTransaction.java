package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ForwardingList;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Gatherer;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.GroupStore;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.Subject;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** One transaction's work on groups. Whoever does more than {@link #join} holds {@link Retention#LOCK}. */
final class GroupTransaction implements GroupStore {
    private static final Statement OPEN = GroupRows.SQL.get("open");
    private static final Statement LOCK = GroupRows.SQL.get("lock");

    /** A member changed between its reading and the writing of what was decided, so that must be decided again. */
    static final class Overtaken extends StoreException {
        private static final long serialVersionUID = 1;

        Overtaken() {
            super("a member of a group changed while its group was being reviewed");
        }
    }

    private final Sql sql;
    private final Clock clock;
    private final Ledger.Effects effects = new Ledger.Effects(new ArrayList<>(), List.of(), new HashSet<>());

    GroupTransaction(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** Adds the seats of events that were stored in this transaction to their groups. Others cost it nothing. */
    static void join(Sql sql, List<Entry> inserted, Handover handover, Clock clock) {
        List<Input.Join> joins = new ArrayList<>(0);
        for (Entry entry : inserted) {
            for (Delivery delivery : entry.deliveries()) {
                if (Seat.is(delivery, Seat.GATHERING)) {
                    joins.add(new Input.Join(delivery, entry.event()));
                }
            }
        }
        if (!joins.isEmpty()) {
            new GroupTransaction(sql, clock).gatherer(handover).join(joins);
        }
    }

    Gatherer gatherer(Handover handover) {
        return new Gatherer(this, handover.rules(), clock::millis);
    }

    /** What all its changes did. */
    Ledger.Effects effects() {
        return effects;
    }

    @Override
    public Map<UUID, Group> open(Set<UUID> keys) {
        Ledger.lockGroupKeys(sql, keys);
        return Maps.uniqueIndex(sql.query(OPEN, EventRows.REFS.of(keys), GroupRows::read), Group::key);
    }

    @Override
    public SetMultimap<Group, UUID> holding(Set<UUID> events) {
        SetMultimap<Group, UUID> seen =
                Multimaps.filterKeys(GroupRows.holding(sql, events), group -> group.phase() != Group.Phase.ENDED);
        // An event may be joining a group just now, so only the locked row counts.
        Map<UUID, Group> locked =
                Maps.uniqueIndex(sql.query(LOCK, GroupRows.ids(seen.keySet()), GroupRows::read), Group::id);
        SetMultimap<Group, UUID> held = HashMultimap.create();
        seen.forEach((group, event) -> held.put(requireNonNull(locked.get(group.id())), event));
        return held;
    }

    @Override
    public List<Group.Member> members(Collection<Group> groups) {
        return GroupRows.members(sql, groups);
    }

    /** Bodies and answers can be large, so only the subject that was asked for last is held. */
    @Override
    public Map<UUID, Subject> events(Set<UUID> refs) {
        ListMultimap<UUID, Delivery> deliveries = Multimaps.index(
                DeliveryRows.ofEvents(sql, refs).stream()
                        .filter(delivery ->
                                Seat.is(delivery) || delivery.origin().gathered())
                        .toList(),
                Delivery::event);
        Map<UUID, EventRows.Standing> standings = EventRows.standings(sql, refs);
        Map<UUID, Subject> last = new HashMap<>();
        return Maps.asMap(standings.keySet(), ref -> {
            last.keySet().retainAll(Set.of(ref));
            return last.computeIfAbsent(
                    ref, absent -> subject(ref, requireNonNull(standings.get(ref)), deliveries.get(ref)));
        });
    }

    private Subject subject(UUID ref, EventRows.Standing standing, List<Delivery> deliveries) {
        Subject subject = Corrections.subject(sql, ref, standing, deliveries);
        if (subject.deliveries().size() < deliveries.size()) {
            throw new Overtaken();
        }
        // Most decisions ask only for the routes, which need no query.
        List<Note> attempts = new ForwardingList<>() {
            @Override
            protected List<Note> delegate() {
                return subject.history().get().attempts();
            }
        };
        return new Subject(
                ref,
                subject.deliveries(),
                subject.erased(),
                subject.event(),
                () -> new Subject.History(false, standing.flow().firedRoutes(), attempts));
    }

    @Override
    public void save(
            Collection<Group> before, Collection<Group> after, List<Group.Member> joined, List<Group.Member> left) {
        GroupRows.save(sql, before, after, joined, left);
        var tally = new Tally();
        before.forEach(group -> tally.add(group, -1));
        after.forEach(group -> tally.add(group, 1));
        tally.write(sql);
    }

    @Override
    public void apply(List<Change> changes) {
        if (changes.isEmpty()) {
            return;
        }
        Ledger.Effects made = new Ledger(sql, clock.millis(), UnaryOperator.identity()).applyForGroups(changes);
        if (made.applied().size() < changes.size()) {
            throw new Overtaken();
        }
        effects.applied().addAll(made.applied());
        effects.executorsWithWork().addAll(made.executorsWithWork());
    }
}
