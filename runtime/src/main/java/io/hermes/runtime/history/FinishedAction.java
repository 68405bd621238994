package io.hermes.runtime.history;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * The latest success or skip of one action of an event.
 *
 * @param message of a skip, the {@code when} as it read then; it comes from the rules and holds no event data
 */
public record FinishedAction(String route, String action, String executor, String outcome, Instant at, String message) {
    private static final Statement LATEST = new Statements(FinishedAction.class, "finished-actions.sql").get("latest");

    /** All of an event's, however many attempts have followed them. */
    static List<FinishedAction> of(Database database, UUID event) {
        return database.read(sql -> sql.query(
                LATEST,
                Params.of("ref", event),
                row -> new FinishedAction(
                        row.getString("route"),
                        row.getString("action"),
                        row.getString("executor"),
                        row.getString("outcome"),
                        Instant.ofEpochMilli(row.getLong("started_at")),
                        row.getString("message"))));
    }
}
