package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Bundle;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Dialect;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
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
import java.util.function.Supplier;

/**
 * Most deliveries succeed within milliseconds of being leased, so a leased row for each would be written only to be
 * deleted. On PostgreSQL those that are leased together share a {@link Bundle}. It never changes: it is removed when
 * all its deliveries end together, and is unpacked into their rows before anything else is done to one of them.
 */
final class Bundles {
    private static final Statements SQL = new Statements(Bundles.class, "bundles.sql");
    private static final Statement INSERT = SQL.get("insert");
    private static final Statement ASSUME_HELD = SQL.get("assume-held");
    private static final Statement DELETE = SQL.get("delete");
    private static final Statement UNPACK = SQL.get("unpack");
    private static final Statement UNPACK_DUE = SQL.get("unpack-due");
    private static final Statement UNPACK_OF_EVENTS = SQL.get("unpack-of-events");

    private static final Columns<Bundle> KEY =
            new Columns<Bundle>().uuid("first", Bundle::first).number("id", Bundle::id);

    // Each is a statement, and with many executors most would hold one delivery.
    private static final int MOST_AT_ONCE = 4;

    /** What a bundle's deliveries share. Since they arrived in one second, an event's ref says where to look. */
    private record Common(String executor, long until, Instant second) {}

    private Bundles() {}

    /** Stores those that can share bundles. Returns all in their order, these with their bundles. */
    static List<Delivery> insert(Sql sql, List<Delivery> deliveries) {
        if (sql.dialect() != Dialect.POSTGRES) {
            return deliveries;
        }
        Map<Common, List<Integer>> alike = new HashMap<>();
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            if (fits(delivery)) {
                var common = new Common(delivery.executor(), delivery.dueAt(), second(delivery.event()));
                alike.computeIfAbsent(common, unused -> new ArrayList<>()).add(i);
            }
        }
        List<Delivery> result = new ArrayList<>(deliveries);
        alike.values().stream()
                .sorted(Comparator.comparingInt(members -> -members.size()))
                .limit(MOST_AT_ONCE)
                .forEach(members -> {
                    Bundle bundle = insertOne(sql, Lists.transform(members, deliveries::get));
                    members.forEach(i -> result.set(i, deliveries.get(i).storedIn(bundle)));
                });
        return result;
    }

    /** Whether it needs no more than a bundle keeps. */
    private static boolean fits(Delivery delivery) {
        return delivery.state() == State.LEASED
                && delivery.isUntouched()
                && delivery.order() == null
                && !delivery.origin().shared();
    }

    private static Bundle insertOne(Sql sql, List<Delivery> members) {
        Delivery first = Collections.min(members, DeliveryRows.LOCK_ORDER);
        sql.write(
                INSERT,
                DeliveryRows.COLUMNS
                        .of(members)
                        .and("first", first.event())
                        .and("id", first.fence())
                        .and("until", first.dueAt())
                        .and("for_executor", first.executor()));
        return new Bundle(first.event(), first.fence(), members.size());
    }

    /** Gives the bundles whose deliveries are all among these, with their fences. Other bundles are unpacked. */
    static Map<Bundle, Set<Long>> wholeAmong(Sql sql, List<Delivery> deliveries) {
        Map<Bundle, Set<Long>> fences = new HashMap<>();
        for (Delivery delivery : deliveries) {
            if (delivery.bundle() != null) {
                fences.computeIfAbsent(delivery.bundle(), unused -> new HashSet<>())
                        .add(delivery.fence());
            }
        }
        List<Bundle> partial = fences.keySet().stream()
                .filter(bundle -> requireNonNull(fences.get(bundle)).size() != bundle.size())
                .toList();
        sql.write(UNPACK, KEY.of(partial));
        partial.forEach(fences::remove);
        return fences;
    }

    static void assumeHeld(Sql sql, Set<Bundle> bundles) {
        sql.assume(ASSUME_HELD, KEY.of(bundles).and("count", bundles.size()));
    }

    /** Gives the ids of those that were still there. */
    static Supplier<List<Long>> delete(Sql sql, Set<Bundle> bundles) {
        return sql.later(DELETE, KEY.of(bundles), row -> row.getLong("id"));
    }

    static void unpack(Sql sql, Collection<Delivery> deliveries) {
        sql.write(
                UNPACK,
                KEY.of(deliveries.stream()
                        .map(Delivery::bundle)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()));
    }

    static void unpackOfEvents(Sql sql, Collection<UUID> events) {
        sql.write(UNPACK_OF_EVENTS, around(events));
    }

    /** Unpacks those whose lease ended in this time. */
    static void unpackDue(Sql sql, long since, long now) {
        sql.write(UNPACK_DUE, Params.of("since", since).and("now", now));
    }

    /** Binds {@code :ref} to the events, and {@code :earliest} and {@code :latest} to where their bundles can be. */
    static Params around(Collection<UUID> events) {
        Params refs = EventRows.REFS.of(events);
        return events.isEmpty()
                ? refs
                : refs.and("earliest", earliest(Collections.min(events))).and("latest", Collections.max(events));
    }

    /** No bundle that holds this event, or a later one, starts before this. */
    static UUID earliest(UUID event) {
        return Refs.startOf(second(event));
    }

    private static Instant second(UUID event) {
        return Refs.timeOf(event).truncatedTo(ChronoUnit.SECONDS);
    }
}
