package io.hermes.runtime.history;

import static java.util.Objects.requireNonNullElse;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.EventRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/**
 * The start of a stored body, which is the whole of most, and what it takes to know what is hidden in it.
 *
 * @param event has only its id, key, collector, hidden paths and the start of its body
 * @param size the bytes of the whole body
 */
record BodyStart(
        UUID ref, Event event, long size, boolean undecodable, boolean emitted, boolean split, boolean repeated) {
    static final int BYTES = 8192;

    static BodyStart read(ResultSet row) throws SQLException {
        var event = new Event(
                row.getString("event_id"),
                "",
                row.getString("collector"),
                "",
                row.getString("key"),
                0,
                Instant.EPOCH,
                Map.of(),
                Map.of(),
                Body.of(requireNonNullElse(row.getBytes("start"), new byte[0]), row.getString("content_type")),
                null,
                null,
                0,
                EventRows.redact(row));
        return new BodyStart(
                EventRows.uuid(row, "ref"),
                event,
                row.getLong("size"),
                row.getBoolean("undecodable"),
                row.getBoolean("emitted"),
                row.getBoolean("split"),
                row.getBoolean("repeated"));
    }

    boolean isWhole() {
        return size <= BYTES;
    }
}
