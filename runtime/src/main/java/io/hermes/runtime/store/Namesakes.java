package io.hermes.runtime.store;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Events that share collector, source and id. The first holds the identity that follows from those three, and every
 * later copy runs into it, so a new id costs no lookup. It must therefore stay taken while any of them is kept.
 */
final class Namesakes {
    private static final Statements SQL = new Statements(Namesakes.class, "namesakes.sql");
    private static final Statement HOLDERS = SQL.get("holders");
    private static final Statement LATEST_OF_KEY = SQL.get("latest-of-key");
    private static final Statement INSERT = SQL.get("insert");
    private static final Statement TAKE_ORPHANS = SQL.get("take-orphans");
    private static final Statement INHERIT = SQL.get("inherit");

    /** An event that could not have this identity, because the holder has. */
    record Link(UUID holder, UUID event, UUID identity) {}

    /** The last event of a key. */
    record Latest(UUID ref, UUID identity, String id) {}

    private static final Columns<Link> LINKS = new Columns<Link>()
            .uuid("holder", Link::holder)
            .uuid("event", Link::event)
            .uuid("identity", Link::identity);

    private static final Columns<Entry> KEYS = new Columns<Entry>()
            .uuid("ref", Entry::ref)
            .text("key", entry -> entry.event().key())
            .text("collector", entry -> entry.event().collector())
            .text("source", entry -> entry.event().source());

    private Namesakes() {}

    /** Who has these identities. They can be neither removed nor erased until the transaction ends. */
    static Map<UUID, Holder> holders(Sql sql, Set<UUID> identities) {
        return ImmutableMap.copyOf(sql.query(
                HOLDERS,
                EventRows.REFS.of(identities),
                row -> Map.entry(EventRows.uuid(row, "identity"), Holder.read(row, sql.dialect()))));
    }

    /** By each entry's ref, the last event with its key that arrived no later. */
    static Map<UUID, Latest> latestOfKeys(Sql sql, Collection<Entry> entries) {
        return ImmutableMap.copyOf(sql.query(
                LATEST_OF_KEY,
                KEYS.of(entries),
                row -> Map.entry(
                        EventRows.uuid(row, "asked"),
                        new Latest(
                                EventRows.uuid(row, "ref"),
                                EventRows.uuid(row, "identity"),
                                row.getString("event_id")))));
    }

    static void link(Sql sql, Collection<Link> links) {
        sql.write(INSERT, LINKS.of(links));
    }

    /** Gives the identity of each holder in the range that is gone to its newest namesake, unless it was taken meanwhile. */
    static void passOn(Sql sql, Params range) {
        List<Link> orphans = sql.query(
                TAKE_ORPHANS,
                range,
                row -> new Link(
                        EventRows.uuid(row, "holder"), EventRows.uuid(row, "event"), EventRows.uuid(row, "identity")));
        Set<UUID> stored = EventRows.standings(
                        sql, orphans.stream().map(Link::event).collect(Collectors.toSet()))
                .keySet();
        List<Link> left = orphans.stream()
                .filter(link -> stored.contains(link.event()))
                .sorted(Comparator.comparing(Link::event).reversed())
                .toList();
        Map<UUID, UUID> holders = new HashMap<>(Maps.transformValues(
                holders(sql, left.stream().map(Link::identity).collect(Collectors.toSet())), Holder::ref));
        List<Link> others = new ArrayList<>();
        for (Link link : left) {
            UUID holder = holders.putIfAbsent(link.identity(), link.event());
            if (holder == null) {
                sql.write(INHERIT, Params.of("event", link.event()).and("identity", link.identity()));
            } else {
                others.add(new Link(holder, link.event(), link.identity()));
            }
        }
        link(sql, others);
    }
}
