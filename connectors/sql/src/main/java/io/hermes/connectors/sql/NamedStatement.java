package io.hermes.connectors.sql;

import java.util.List;

/**
 * One statement as the driver takes it.
 *
 * @param jdbc has a ? for each param, and ?? for each of the statement's own
 * @param names the param of each ?, in order
 */
record NamedStatement(String jdbc, List<String> names) {
    /** @throws IllegalArgumentException with the remedy */
    static NamedStatement parse(String sql) {
        return new StatementScanner(sql).scan();
    }
}
