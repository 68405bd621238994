package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Removes what events carried and what targets said of them. Their ids stay, so a resend is still a duplicate. */
final class Erasure {
    private static final Statements SQL = new Statements(Erasure.class, "erasure.sql");
    private static final Statement EVENTS = SQL.get("erase-events");
    private static final Statement ENVELOPES = SQL.get("erase-envelopes");
    private static final Statement ATTEMPTS = SQL.get("erase-attempts");
    private static final Statement STEPS = SQL.get("erase-steps");

    private Erasure() {}

    static void erase(Sql sql, Collection<UUID> refs) {
        List<Optional<UUID>> erased = sql.query(
                EVENTS, EventRows.REFS.of(refs), row -> Optional.ofNullable(EventRows.optionalUuid(row, "envelope")));
        // The message that an event was split from holds it too.
        sql.write(
                ENVELOPES,
                EventRows.REFS.of(
                        erased.stream().flatMap(Optional::stream).distinct().toList()));
        sql.write(ATTEMPTS, EventRows.REFS.of(refs));
        sql.write(STEPS, EventRows.REFS.of(refs));
    }
}
