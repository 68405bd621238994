package io.hermes.runtime.store;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Reads;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** A batch's one answer can quote any of its events, and the chains of all of them carry it on. This finds it again. */
public final class BatchAnswers {
    private static final Statement INSERT = Erasure.SQL.get("insert-batch-members");
    private static final Statement SEATS_OF = Erasure.SQL.get("seats-of");
    private static final Statement SEATS_IN = Erasure.SQL.get("seats-in");
    private static final Statement TAKE = Erasure.SQL.get("take-batch-members");
    static final Statement DELETE = Erasure.SQL.get("delete-batch-members");
    private static final Columns<Long> IDS = new Columns<Long>().number("batch", id -> id);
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

    /** An action of an event, in the batch that it was sent with. */
    record Seat(long batch, UUID event, String action) {
        static Seat read(ResultSet row) throws SQLException {
            return new Seat(row.getLong("batch"), EventRows.uuid(row, "event"), row.getString("action"));
        }
    }

    /** The deliveries that got one answer together. */
    public static final class Batch {
        private final long id;
        private final List<Member> members = new ArrayList<>();
        private final List<ReadRows.Call> calls = new ArrayList<>();

        /** Takes what each delivery read, in the same order. */
        public Batch(List<Delivery> deliveries, List<Reads> reads) {
            id = deliveries.get(0).fence();
            for (int i = 0; i < deliveries.size(); i++) {
                Delivery each = deliveries.get(i);
                members.add(new Member(
                        each.event(), each.task().route(), each.task().action()));
                calls.add(new ReadRows.Call(each.event(), reads.get(i)));
            }
        }

        List<UUID> events() {
            return Lists.transform(members, Member::event);
        }

        List<ReadRows.Call> calls() {
            return calls;
        }
    }

    private BatchAnswers() {}

    static void insert(Sql sql, Batch batch) {
        insert(sql, batch.id, batch.members);
    }

    static void insert(Sql sql, long batch, Collection<Member> members) {
        sql.write(INSERT, MEMBERS.of(members).and("batch", batch));
    }

    static List<Seat> seatsOf(Sql sql, Collection<UUID> events) {
        return sql.query(SEATS_OF, EventRows.REFS.of(events), Seat::read);
    }

    static List<Seat> seatsIn(Sql sql, Collection<Long> batches) {
        return sql.query(SEATS_IN, IDS.of(batches), Seat::read);
    }

    /** Those who shared an answer with the chosen actions of these events. They are given once. */
    static List<Member> takeNeighbours(Sql sql, Collection<UUID> events, BiPredicate<UUID, String> chosen) {
        Set<Long> batches = seatsOf(sql, events).stream()
                .filter(seat -> chosen.test(seat.event(), seat.action()))
                .map(Seat::batch)
                .collect(Collectors.toSet());
        return sql.query(TAKE, IDS.of(batches), Member::read);
    }
}
