package io.hermes.client.inbox;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers which events a listener has handled, in the transaction that holds its work. */
public interface Inbox {
    /** A listener's call. If it throws, nothing is remembered. */
    @FunctionalInterface
    interface Work {
        /** Gets the keys that have not been handled before. */
        void run(Set<String> unseen, @Nullable Connection connection);
    }

    /** Called once before a listener uses it. */
    void open();

    void handle(Collection<String> keys, Work work) throws SQLException;
}
