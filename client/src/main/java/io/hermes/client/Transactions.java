package io.hermes.client;

import java.sql.Connection;
import java.sql.SQLException;

/** How the application runs transactions on its database. The Spring Boot starter gives Spring's. */
public interface Transactions {
    /** Work on the connection of an open transaction. */
    @FunctionalInterface
    interface Work {
        void run(Connection connection) throws SQLException;
    }

    /** Joins this thread's open transaction, and throws {@link IllegalStateException} if there is none. */
    void inCurrent(Work work) throws SQLException;

    /** Commits if the work returns, and rolls back if it throws. Meanwhile, it is this thread's current one. */
    void inNew(Work work) throws SQLException;

    /** Runs an action if this thread's current transaction rolls back, or goes back to a savepoint before now. */
    void onRollback(Runnable action);
}
