package io.hermes.connectors.sql;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a statement takes and gives, which the server says without running it. */
record Signature(List<ParamType> params, boolean givesRows) {
    private static final Set<String> USUAL = Set.of(
            "bool",
            "bpchar",
            "bytea",
            "date",
            "float4",
            "float8",
            "int2",
            "int4",
            "int8",
            "interval",
            "json",
            "jsonb",
            "numeric",
            "text",
            "time",
            "timestamp",
            "timestamptz",
            "uuid",
            "varchar");

    // From a domain to its base, and from an array to its elements. The driver quotes a name only with its schema.
    private static final String RESOLVE = """
            WITH RECURSIVE path(type, in_array, depth) AS (
                SELECT pg_catalog.to_regtype(CASE WHEN name LIKE '"%' THEN name ELSE quote_ident(name) END)::oid, false, 0
                FROM (SELECT ?::text) AS given(name)
              UNION ALL
                SELECT CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, in_array OR typtype <> 'd', depth + 1
                FROM path JOIN pg_catalog.pg_type ON oid = type WHERE typtype = 'd' OR typcategory = 'A')
            SELECT typname, in_array FROM path JOIN pg_catalog.pg_type ON oid = type ORDER BY depth DESC LIMIT 1""";

    static Signature of(Connection connection, NamedStatement statement) throws SQLException {
        int count = statement.names().size();
        try (var prepared = connection.prepareStatement(statement.jdbc())) {
            for (int i = 1; i <= count; i++) {
                prepared.setNull(i, Types.OTHER);
            }
            ParameterMetaData described = prepared.getParameterMetaData();
            List<ParamType> types = new ArrayList<>();
            for (int i = 1; i <= count; i++) {
                types.add(named(connection, described.getParameterTypeName(i)));
            }
            return new Signature(types, prepared.getMetaData() != null);
        }
    }

    private static ParamType named(Connection connection, String name) throws SQLException {
        boolean array = name.startsWith("_");
        String element = array ? name.substring(1) : name;
        if (USUAL.contains(element)) {
            return new ParamType(element, array);
        }
        try (var query = connection.prepareStatement(RESOLVE)) {
            query.setString(1, name);
            try (var row = query.executeQuery()) {
                return row.next() ? new ParamType(row.getString(1), row.getBoolean(2)) : new ParamType(name, false);
            }
        }
    }
}
