package io.hermes.runtime.store.sql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of a statement's parameters. With {@link Columns}, PostgreSQL gets each column as one array and runs the
 * statement once; SQLite runs it once a row. With no rows, neither runs it.
 */
public final class Params {
    private static final Map<Class<?>, String> POSTGRES_TYPES =
            Map.of(String[].class, "varchar", UUID[].class, "uuid", Long[].class, "int8", byte[][].class, "bytea");

    private final Map<String, @Nullable Object> scalars = new HashMap<>();
    private final Map<String, @Nullable Object[]> columns = new HashMap<>();
    private final Function<String, @Nullable Object @Nullable []> newColumn;
    private final int rows;

    /** A column is worked out only if a statement names it. */
    Params(Function<String, @Nullable Object @Nullable []> newColumn, int rows) {
        this.newColumn = newColumn;
        this.rows = rows;
    }

    public static Params none() {
        return new Params(name -> null, 1);
    }

    public static Params of(String name, @Nullable Object value) {
        return none().and(name, value);
    }

    /** Adds a value that is the same for every row. A UUID is sent as text, so PostgreSQL's SQL casts it. */
    public Params and(String name, @Nullable Object value) {
        scalars.put(name, value instanceof UUID ? value.toString() : value);
        return this;
    }

    int rows() {
        return rows;
    }

    @Nullable
    Object forAllRows(String name) {
        @Nullable Object[] column = column(name);
        Object value = column != null ? column : scalar(name);
        return value instanceof UUID[] uuids ? new UuidArray(uuids) : value;
    }

    /** A null gets its column's type, or the driver would prepare the statement anew for it. */
    void bindFirstRow(String name, PreparedStatement statement, int index) throws SQLException {
        @Nullable Object[] column = column(name);
        if (column != null && column[0] == null) {
            statement.setNull(index, Types.OTHER, POSTGRES_TYPES.get(column.getClass()));
        } else {
            statement.setObject(index, forRow(name, 0));
        }
    }

    @Nullable
    Object forRow(String name, int row) {
        @Nullable Object[] column = column(name);
        return column != null ? column[row] : scalar(name);
    }

    private @Nullable Object @Nullable [] column(String name) {
        return columns.computeIfAbsent(name, newColumn);
    }

    private @Nullable Object scalar(String name) {
        if (!scalars.containsKey(name)) {
            throw new IllegalArgumentException("no value for :" + name);
        }
        return scalars.get(name);
    }
}
