package io.hermes.runtime.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Gatherer;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.match.Route;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Closes the groups that are due, and tells groups of their members' changes. One pod at a time does so. */
public final class Groups {
    private static final Statement HAS_WORK = GroupRows.SQL.get("has-work");
    private static final Statement DUE = GroupRows.SQL.get("due");
    private static final Statement FIRST_DUE = GroupRows.SQL.get("first-due");
    private static final Statement OPEN_AFTER = GroupRows.SQL.get("open-after");
    /** It comes before every group's key. */
    public static final UUID START = new UUID(0, 0);

    private static final int GROUPS = 500;
    private static final int MEMBERS = 5_000;

    /** What one step changed, and whether it left work. */
    public record Reviewed(List<Change> applied, boolean more) {}

    private final Database database;
    private final Clock clock;
    private final Handover handover;

    public Groups(Database database, Clock clock, Handover handover) {
        this.database = database;
        this.clock = clock;
        this.handover = handover;
    }

    public boolean hasWork() {
        return database.write(sql -> sql.first(HAS_WORK, Params.of("now", clock.millis()), row -> true))
                .isPresent();
    }

    /** Since when the group that has waited longest for its review has been due, if any is. */
    public static Optional<Instant> firstDue(Database database, Instant now) {
        return database.read(sql -> sql.first(
                FIRST_DUE, Params.of("now", now.toEpochMilli()), row -> Instant.ofEpochMilli(row.getLong(1))));
    }

    /** Asks for a review of the open groups in one page that these rules judge otherwise. It gives the page's last key. */
    public Optional<UUID> noteEdited(Rules rules, UUID after) {
        return database.write(sql -> {
            List<Group> page = firstWithinMembers(
                    sql.query(OPEN_AFTER, Params.of("key", after).and("count", GROUPS), GroupRows::read));
            ListMultimap<UUID, Group.Member> members =
                    Multimaps.index(GroupRows.members(sql, page), Group.Member::group);
            List<Seat.Id> edited = new ArrayList<>();
            for (Group group : page) {
                List<Group.Member> own = members.get(group.id());
                Route route = rules.route(group.route()).orElse(null);
                if (route != null
                        && !own.isEmpty()
                        && group.isOutdated(route.spec().gather(), own)) {
                    edited.add(new Seat.Id(own.get(0).event(), group.route()));
                }
            }
            GroupRows.noteChanged(sql, edited);
            return page.isEmpty()
                    ? Optional.empty()
                    : Optional.of(page.get(page.size() - 1).key());
        });
    }

    /** Works through a page of each. */
    public Reviewed review() {
        if (!hasWork()) {
            return new Reviewed(List.of(), false);
        }
        try {
            record Done(Ledger.Effects effects, boolean more) {}
            Done done = database.write(sql -> {
                // A person's request then comes wholly before or after, and a key's groups start in their order.
                sql.write(Retention.LOCK, Params.none());
                var transaction = new GroupTransaction(sql, clock);
                Gatherer gatherer = transaction.gatherer(handover);
                boolean more = reviewChanged(sql, gatherer);
                more |= reviewDue(sql, gatherer);
                return new Done(transaction.effects(), more);
            });
            done.effects().announce(handover, ref -> null);
            return new Reviewed(done.effects().applied(), done.more());
        } catch (GroupTransaction.Overtaken e) {
            return new Reviewed(List.of(), true);
        }
    }

    private boolean reviewDue(Sql sql, Gatherer gatherer) {
        List<Group> due = sql.query(DUE, Params.of("now", clock.millis()).and("count", GROUPS), GroupRows::read);
        List<Group> page = firstWithinMembers(due);
        gatherer.due(page);
        return page.size() < due.size() || due.size() == GROUPS;
    }

    private static boolean reviewChanged(Sql sql, Gatherer gatherer) {
        List<Seat.Id> changed = GroupRows.takeChanged(sql, GROUPS);
        int left = tell(sql, gatherer, changed);
        return left < changed.size() && (left > 0 || changed.size() == GROUPS);
    }

    /** Tells groups of changes, as many as fit one transaction, and leaves a note of the rest. It gives how many those are. */
    static int tell(Sql sql, Gatherer gatherer, Collection<Seat.Id> changed) {
        SetMultimap<Group, UUID> held =
                GroupRows.holding(sql, changed.stream().map(Seat.Id::event).collect(Collectors.toSet()));
        List<Group> live = held.keySet().stream()
                .filter(group -> group.phase() != Group.Phase.ENDED)
                .toList();
        Set<Seat.Id> later = new HashSet<>();
        live.subList(firstWithinMembers(live).size(), live.size())
                .forEach(group -> held.get(group).forEach(event -> later.add(new Seat.Id(event, group.route()))));
        later.retainAll(Set.copyOf(changed));
        later.addAll(gatherer.changed(
                changed.stream().filter(seat -> !later.contains(seat)).toList()));
        GroupRows.noteChanged(sql, later);
        return later.size();
    }

    private static List<Group> firstWithinMembers(List<Group> groups) {
        int count = 0;
        for (int members = 0; count < groups.size() && members < MEMBERS; count++) {
            members += groups.get(count).size();
        }
        return groups.subList(0, count);
    }
}
