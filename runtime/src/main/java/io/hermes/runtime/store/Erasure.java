package io.hermes.runtime.store;

import com.google.common.collect.Maps;
import io.hermes.rules.admit.Rules;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Removes what events carried and what targets said of them. Their ids stay, so a resend is still a duplicate. */
final class Erasure {
    static final Statements SQL = new Statements(Erasure.class, "erasure.sql");
    static final Statement LOCK = SQL.get("lock-events");
    private static final Statement ERASED_AMONG = SQL.get("erased-among");
    private static final Statement EVENTS = SQL.get("erase-events");
    private static final Statement ATTEMPTS = SQL.get("erase-attempts");
    private static final Statement STEPS = SQL.get("erase-steps");
    private static final Statement ASK_FOR_REWRITE = SQL.get("ask-for-rewrite");

    /** The time, how many bytes of answers to hold at once, and today's rules. */
    record Context(long now, long pageBytes, Supplier<Rules> rules) {}

    private Erasure() {}

    /** Erases stored events whose deliveries have been cancelled, and their copies in other events' rows. */
    static void erase(Sql sql, Collection<UUID> refs, Context context) {
        if (refs.isEmpty()) {
            return;
        }
        sql.write(LOCK, EventRows.REFS.of(refs));
        Set<UUID> envelopes = new HashSet<>(Envelopes.takeOut(sql, refs));
        RememberedRows.erase(sql, refs);
        envelopes.addAll(eraseOwnRows(sql, refs));
        Envelopes.emptyUnused(sql, envelopes);
        new Readers(sql, context).erase(refs, envelopes);
        Erasures.record(sql, context.now(), Refs.timeOf(Collections.min(refs)));
    }

    /** Erases repeats, and leaves the events that they repeat. */
    static void eraseRepeats(Sql sql, List<RepeatRows.Listed> repeats, Context context) {
        sql.write(Retention.LOCK, Params.none());
        sql.write(
                LOCK,
                EventRows.REFS.of(repeats.stream().map(RepeatRows.Listed::of).collect(Collectors.toSet())));
        new Readers(sql, context).erase(List.of(), RepeatRows.empty(sql, repeats));
        askForRewrite(sql);
        Erasures.record(
                sql,
                context.now(),
                Refs.timeOf(Collections.min(
                        repeats.stream().map(RepeatRows.Listed::ref).toList())));
    }

    /** Gives the envelopes that their repeats were taken out of. */
    static Set<UUID> eraseOwnRows(Sql sql, Collection<UUID> refs) {
        sql.write(EVENTS, EventRows.REFS.of(refs));
        Set<UUID> envelopes = RepeatRows.erase(sql, refs);
        sql.write(ATTEMPTS, EventRows.REFS.of(refs));
        sql.write(STEPS, EventRows.REFS.of(refs));
        CancelKeyRows.forget(sql, refs);
        askForRewrite(sql);
        return envelopes;
    }

    /** SQLite can keep old bytes in the unused parts of its pages, so its file is written anew when it is closed. */
    static void askForRewrite(Sql sql) {
        sql.write(ASK_FOR_REWRITE, Params.none());
    }

    /** Those that are erased. None of the others can be, until this transaction has ended. */
    static Set<UUID> erasedAmong(Sql sql, Collection<UUID> refs) {
        return Maps.filterValues(hold(sql, refs), erased -> erased).keySet();
    }

    /** The same, as whether each that is stored is erased. */
    static Map<UUID, Boolean> hold(Sql sql, Collection<UUID> refs) {
        return sql
                .query(
                        ERASED_AMONG,
                        EventRows.REFS.of(refs),
                        row -> Map.entry(EventRows.uuid(row, "ref"), row.getBoolean("erased")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
    }
}
