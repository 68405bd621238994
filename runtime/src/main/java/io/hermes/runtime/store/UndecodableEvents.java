package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Undecodable events, for reading them again. */
public final class UndecodableEvents {
    private static final Statements SQL = new Statements(UndecodableEvents.class, "undecodable.sql");
    private static final Statement REMOVE = SQL.get("remove");
    private static final Statement SET_PROBLEMS = SQL.get("set-problems");

    private final Database database;

    public UndecodableEvents(Database database) {
        this.database = database;
    }

    /** Those of these events that are undecodable and have not been erased, in the order given. */
    public List<UUID> among(List<UUID> refs) {
        Map<UUID, EventRows.Standing> standings = database.write(sql -> EventRows.standings(sql, refs));
        return refs.stream()
                .filter(ref -> standings.containsKey(ref)
                        && !standings.get(ref).erased()
                        && standings.get(ref).flow().outcome() == Flow.Outcome.UNDECODABLE)
                .toList();
    }

    public Optional<StoredEvent> read(UUID ref) {
        return database.write(sql -> EventRows.read(sql, List.of(ref))).stream().findFirst();
    }

    /** Replaces the reasons, of which people see the first. They can quote the body, so an erased event gets none. */
    public void setProblemsUnlessErased(UUID ref, List<String> problems) {
        database.write(sql -> {
            sql.write(SET_PROBLEMS, Params.of("ref", ref).and("problems", EventRows.lines(problems)));
            return true;
        });
    }

    /** Removes one whose content lives on in other events. It tells false if it is erased or gone. */
    static boolean remove(Sql sql, UUID ref) {
        EventRows.Standing standing = EventRows.standings(sql, List.of(ref)).get(ref);
        if (standing == null || standing.erased()) {
            return false;
        }
        sql.write(REMOVE, EventRows.REFS.of(List.of(ref)));
        sql.write(Retention.SQL.get("delete-redactions"), EventRows.REFS.of(List.of(ref)));
        var tally = new Tally();
        tally.add(standing.flow(), -1);
        tally.write(sql);
        return true;
    }
}
