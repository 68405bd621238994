package io.hermes.runtime.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A batch's one answer can quote any of its events, and the chains of all of them carry it on. This finds it again. */
public final class BatchAnswers {
    private static final Statement INSERT = Erasure.SQL.get("insert-batch-members");
    private static final Statement TAKE = Erasure.SQL.get("take-batch-members");
    static final Statement DELETE = Erasure.SQL.get("delete-batch-members");
    private static final Columns<Member> MEMBERS = new Columns<Member>()
            .uuid("event", Member::event)
            .text("route", Member::route)
            .text("action", Member::action);

    /** One delivery of a batch. */
    record Member(UUID event, String route, String action) {
        static Member read(ResultSet row) throws SQLException {
            return new Member(EventRows.uuid(row, "event"), row.getString("route"), row.getString("action"));
        }
    }

    /** The deliveries that got one answer together. */
    public static final class Batch {
        private final long id;
        private final List<Member> members;

        public Batch(List<Delivery> deliveries) {
            id = deliveries.get(0).fence();
            members = deliveries.stream()
                    .map(each -> new Member(
                            each.event(), each.task().route(), each.task().action()))
                    .toList();
        }

        private List<UUID> events() {
            return Lists.transform(members, Member::event);
        }
    }

    private BatchAnswers() {}

    /**
     * Notes who shared the answers that these changes pass on. Where one of them was erased during the call, it gives
     * the changes without that answer.
     *
     * @param batches by the fence of each change that has one
     */
    static List<Change> remember(Sql sql, List<Change> changes, Map<Long, Batch> batches) {
        if (batches.isEmpty()) {
            return changes;
        }
        Set<Batch> all = Set.copyOf(batches.values());
        Set<UUID> erased = Erasure.erasedAmong(
                sql, all.stream().flatMap(batch -> batch.events().stream()).collect(Collectors.toSet()));
        Set<Batch> spoilt = new HashSet<>();
        for (Batch batch : all) {
            if (Collections.disjoint(erased, batch.events())) {
                sql.write(INSERT, MEMBERS.of(batch.members).and("batch", batch.id));
            } else {
                spoilt.add(batch);
            }
        }
        return changes.stream()
                .map(change -> spoilt.contains(batches.get(change.before().fence())) ? withoutAnswer(change) : change)
                .toList();
    }

    private static Change withoutAnswer(Change change) {
        String action = change.before().task().action();
        return new Change(
                change.before(),
                change.after().stream()
                        .map(next -> next.with(next.progress().withoutAnswerOf(action)))
                        .toList(),
                change.attempt(),
                change.skipped());
    }

    /** Those who shared an answer with these events. They are given once. */
    static Set<Member> takeNeighbours(Sql sql, Collection<UUID> events) {
        return new HashSet<>(sql.query(TAKE, EventRows.REFS.of(events), Member::read));
    }

    /** Removes these actions' answers from what is left of their chains, which a reroute may have given to another route. */
    static void removeFromChains(Sql sql, Set<Member> members, long now, long pageBytes) {
        ListMultimap<UUID, Member> byEvent = Multimaps.index(members, Member::event);
        List<Delivery> left = members.isEmpty() ? List.of() : Corrections.lockAll(sql, List.copyOf(byEvent.keySet()));
        while (!left.isEmpty()) {
            List<Delivery> page =
                    Deliveries.firstWithin(left, delivery -> delivery.progress().size(), pageBytes);
            List<Change> changes = new ArrayList<>();
            for (Delivery delivery : DeliveryRows.withProgress(sql, page)) {
                Progress rest = delivery.progress();
                for (Member member : byEvent.get(delivery.event())) {
                    rest = rest.withoutAnswerOf(member.action());
                }
                if (!rest.equals(delivery.progress())) {
                    changes.add(Change.of(delivery, takenFromOwner(delivery).with(rest)));
                }
            }
            new Ledger(sql, now, UnaryOperator.identity()).apply(changes);
            left = left.subList(page.size(), left.size());
        }
    }

    /** Its owner holds the answer in memory. It waits for the end of the lease, so that it never runs twice at once. */
    private static Delivery takenFromOwner(Delivery delivery) {
        return delivery.state() == State.LEASED
                ? delivery.in(State.SCHEDULED, delivery.reason(), delivery.dueAt())
                : delivery;
    }
}
