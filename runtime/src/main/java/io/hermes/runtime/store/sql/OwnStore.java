package io.hermes.runtime.store.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Recognises the runtime's own database behind a connection that a user has configured, whatever its address. */
@FunctionalInterface
public interface OwnStore {
    /** For a store that no connection can reach. */
    OwnStore NONE = connection -> false;

    /**
     * Needs no right on the store's tables. The store is asked only about a database that has tables of Hermes.
     *
     * @throws StoreException if it has to be asked and does not answer
     */
    boolean isReachedBy(Connection connection) throws SQLException;

    static OwnStore of(Database store) {
        if (store.dialect() != Dialect.POSTGRES) {
            return NONE;
        }
        var statements = new Statements(OwnStore.class, "identity.sql");
        Statement tables = statements.get("owner-tables");
        Statement identity = statements.get("identity");
        return connection -> {
            List<String> found = ask(connection, tables);
            if (found.isEmpty()) {
                return false;
            }
            String database = ask(connection, identity).get(0);
            Statement own = statements.get("own-table");
            return store.read(sql ->
                    sql.query(identity, Params.none(), row -> row.getString(1)).contains(database)
                            && found.containsAll(sql.query(own, Params.none(), row -> row.getString(1))));
        };
    }

    private static List<String> ask(Connection connection, Statement statement) throws SQLException {
        List<String> values = new ArrayList<>();
        try (var query =
                connection.prepareStatement(statement.text(Dialect.POSTGRES).sql())) {
            Transaction.readAll(query.executeQuery(), row -> row.getString(1), values);
        }
        return values;
    }
}
