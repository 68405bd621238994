package io.hermes.runtime.jobs;

import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.store.EventRows;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Selections, to rows and back. */
final class SelectionRows {
    static final Statements SQL = new Statements(SelectionRows.class, "selections.sql");

    private static final Statement INSERT = SQL.get("insert");
    private static final Statement BY_ID = SQL.get("by-id");
    private static final Statement LOCK_UNEXPIRED = SQL.get("lock-unexpired");
    private static final Statement KEEP = SQL.get("keep");
    private static final Statement EXPIRE = SQL.get("expire");

    private SelectionRows() {}

    static void insert(Sql sql, Selection selection, @Nullable Long expiresAt) {
        sql.write(
                INSERT,
                Params.of("id", selection.id())
                        .and("kind", selection.kind().spelling())
                        .and("filter", new StoredFilter(selection.scope(), selection.filter()).json())
                        .and("made_at", selection.madeAt().toEpochMilli())
                        .and("reached", selection.reached())
                        .and("expires_at", expiresAt));
    }

    static Optional<Selection> find(Sql sql, UUID id) {
        return sql.first(BY_ID, Params.of("id", id), row -> read(id, row));
    }

    private static Selection read(UUID id, ResultSet row) throws SQLException {
        var filter = StoredFilter.parse(row.getString("filter"));
        return new Selection(
                id,
                Names.parse("kind", row.getString("kind"), Job.Kind.class),
                filter.scope(),
                filter.fields(),
                Instant.ofEpochMilli(row.getLong("made_at")),
                EventRows.uuid(row, "reached"),
                row.getBoolean("complete"),
                row.getLong("total"));
    }

    /** Locks it, and tells whether it can still be used. */
    static boolean lock(Sql sql, UUID id, long now) {
        return sql.first(LOCK_UNEXPIRED, Params.of("id", id).and("now", now), row -> true)
                .isPresent();
    }

    static void keep(Sql sql, UUID id) {
        sql.write(KEEP, Params.of("id", id));
    }

    /** Its job has ended. The list of its events stays until this time. */
    static void expire(Sql sql, UUID id, NamespaceScope scope, long at) {
        sql.write(
                EXPIRE,
                Params.of("id", id).and("expires_at", at).and("filter", new StoredFilter(scope, Map.of()).json()));
    }
}
