package io.hermes.runtime.store;

import com.google.common.hash.Hashing;
import io.hermes.rules.event.Event;
import io.hermes.rules.webhook.Senders;
import io.hermes.runtime.store.sql.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/**
 * The stored event that has an identity, as far as it is needed to judge another that asks for the same.
 *
 * @param digest of its body
 */
record Holder(UUID ref, String type, boolean unmatched, boolean erased, Map<String, String> headers, String digest) {
    static Holder read(ResultSet row, Dialect dialect) throws SQLException {
        return new Holder(
                EventRows.uuid(row, "ref"),
                row.getString("type"),
                row.getString("outcome").equals(Flow.Outcome.UNMATCHED.stored()),
                row.getBoolean("erased"),
                EventRows.texts(row.getBytes("headers")),
                dialect == Dialect.POSTGRES ? row.getString("digest") : digest(row.getBytes("body")));
    }

    static String digest(byte[] body) {
        return Hashing.sha256().hashBytes(body).toString();
    }

    /** Whether an event with this one's collector, source and id is another event all the same. */
    boolean isOtherThan(Event event) {
        String ours = Senders.subscription(event.id(), headers);
        String theirs = Senders.subscription(event.id(), event.headers());
        if (!ours.isEmpty() && !theirs.isEmpty() && !ours.equals(theirs)) {
            return true;
        }
        // The default type says nothing. A retry gets another when the collector gains or loses its template.
        boolean untyped = type.equals(event.collector()) || event.type().equals(event.collector());
        return !type.equals(event.type()) && (!untyped || differsInBody(event));
    }

    /** An erased body may have been any, so nothing differs from it, and no repeat brings it back. */
    boolean differsInBody(Event event) {
        return !erased && !digest.equals(digest(event.body().bytes()));
    }
}
