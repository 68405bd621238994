package io.hermes.runtime.store;

import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.MadeFrom;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The rows of what leased sources remember. */
final class RememberedRows {
    private static final Statement ADVANCE = SourceLeases.SQL.get("advance");
    private static final Statement KEEP = SourceLeases.SQL.get("keep");
    private static final Statement FORGET = SourceLeases.SQL.get("forget");
    private static final Statement READ = SourceLeases.SQL.get("read");
    private static final Statement KEYS_AFTER = SourceLeases.SQL.get("keys-after");
    private static final Statement HEADERS = SourceLeases.SQL.get("headers-of-leased");
    private static final Statement ERASE = SourceLeases.SQL.get("erase");
    private static final Columns<String> KEYS = new Columns<String>().text("key", key -> key);
    private static final Columns<Remembered> ROWS = new Columns<Remembered>()
            .text("key", Remembered::key)
            .text("outline", Remembered::outline)
            .bytes("content", Remembered::content);
    private static final int PAGE = 1000;

    record Name(String collector, String key) {}

    private RememberedRows() {}

    /** Locks the lease, so that the next holder comes wholly before or after. */
    static void save(Sql sql, String collector, String position, Checkpoint checkpoint) {
        Params next = Params.of("collector", collector)
                .and("fence", checkpoint.fence())
                .and("step", checkpoint.step())
                .and("position", position);
        if (sql.first(ADVANCE, next, row -> true).isPresent()) {
            sql.write(KEEP, ROWS.of(checkpoint.kept()).and("collector", collector));
            sql.write(FORGET, KEYS.of(checkpoint.forgotten()).and("collector", collector));
            eraseIfMadeFromErased(sql, collector, checkpoint.kept());
        }
    }

    private static void eraseIfMadeFromErased(Sql sql, String collector, List<Remembered> kept) {
        Map<Name, ReadRows.Call> made = new HashMap<>();
        for (Remembered copy : kept) {
            MadeFrom from = copy.madeFrom();
            if (from != null) {
                made.put(new Name(collector, copy.key()), new ReadRows.Call(from.event(), Reads.of(from)));
            }
        }
        Set<Name> refused = ReadRows.noteOrRefuse(sql, made, (copy, call) -> call.intoRemembered(copy));
        if (!refused.isEmpty()) {
            eraseCopies(sql, refused);
            Erasure.askForRewrite(sql);
        }
    }

    static List<Remembered> read(Sql sql, String collector, Collection<String> keys) {
        return sql.query(
                READ,
                KEYS.of(keys).and("collector", collector),
                row -> new Remembered(row.getString("key"), row.getString("outline"), row.getBytes("content")));
    }

    static List<String> keysAfter(Sql sql, String collector, String key, int count) {
        return sql.query(
                KEYS_AFTER,
                Params.of("collector", collector).and("after", key).and("count", count),
                row -> row.getString(1));
    }

    /** Tells whether there may be more. */
    static boolean forgetPage(Sql sql, String collector) {
        List<String> keys = keysAfter(sql, collector, "", PAGE);
        sql.write(FORGET, KEYS.of(keys).and("collector", collector));
        return keys.size() == PAGE;
    }

    /** Erases what is remembered of the things that these events are about: a later version holds the same data. */
    static void erase(Sql sql, Collection<UUID> events) {
        List<Name> copies = new ArrayList<>();
        for (Map.Entry<String, Map<String, String>> event : sql.query(
                HEADERS,
                EventRows.REFS.of(events),
                row -> Map.entry(row.getString("collector"), EventRows.texts(row.getBytes("headers"))))) {
            String key = event.getValue().get(Remembered.HEADER);
            if (key != null) {
                copies.add(new Name(event.getKey(), key));
            }
        }
        eraseCopies(sql, copies);
    }

    static void eraseCopies(Sql sql, Collection<Name> copies) {
        Multimap<String, String> keys = TreeMultimap.create();
        copies.forEach(copy -> keys.put(copy.collector(), copy.key()));
        keys.asMap().forEach((collector, some) -> sql.write(ERASE, KEYS.of(some).and("collector", collector)));
    }
}
