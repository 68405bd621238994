package io.hermes.connectors.sql;

import java.util.List;

/**
 * One statement as the driver takes it.
 *
 * @param jdbc has a ? for each param, and ?? for each of the statement's own
 * @param names the param of each ?, in order
 * @param line is the statement without its comments, and with one space for each gap outside quotes
 */
record NamedStatement(String jdbc, List<String> names, String line) {
    /** @throws IllegalArgumentException with the remedy */
    static NamedStatement parse(String sql) {
        return new StatementScanner(sql).scan();
    }
}
