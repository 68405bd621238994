package io.hermes.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that a store holds, as text to search. */
public final class StoredBytes {
    private static final String POSTGRES_TABLES =
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'hermes_%'";
    private static final String SQLITE_TABLES =
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name LIKE 'hermes_%'";

    private StoredBytes() {}

    /** Every row of every table, a line each. */
    public static String ofRows(String jdbcUrl) throws SQLException {
        var text = new StringBuilder();
        try (Connection connection = DriverManager.getConnection(jdbcUrl);
                var sql = connection.createStatement()) {
            List<String> tables = new ArrayList<>();
            try (ResultSet names =
                    sql.executeQuery(jdbcUrl.startsWith("jdbc:sqlite") ? SQLITE_TABLES : POSTGRES_TABLES)) {
                while (names.next()) {
                    tables.add(names.getString(1));
                }
            }
            assertThat(tables).contains("hermes_events", "hermes_attempts", "hermes_envelopes");
            for (String table : tables) {
                try (ResultSet rows = sql.executeQuery("SELECT * FROM " + table)) {
                    while (rows.next()) {
                        text.append('\n').append(table);
                        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                            text.append(' ').append(text(rows.getObject(i)));
                        }
                    }
                }
            }
        }
        return text.toString();
    }

    private static String text(Object value) throws SQLException {
        if (value instanceof java.sql.Array array && array.getArray() instanceof byte[][] values) {
            return Stream.of(values)
                    .map(each -> each == null ? "" : new String(each, ISO_8859_1))
                    .collect(Collectors.joining(" "));
        }
        return value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : String.valueOf(value);
    }

    /** Every file below a runtime's folder but its manifests, a line each. */
    public static String ofFiles(Path folder) throws IOException {
        var text = new StringBuilder();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(path -> !path.startsWith(folder.resolve("manifests")))
                    .toList()) {
                text.append('\n')
                        .append(file.getFileName())
                        .append(' ')
                        .append(Files.readString(file, ISO_8859_1).replace('\n', ' '));
            }
        }
        return text.toString();
    }

    /** Each place where the mark stands, with the start of its line. */
    public static List<String> find(String mark, String text) {
        return Splitter.on('\n')
                .splitToStream(text)
                .filter(line -> line.contains(mark))
                .map(line -> line.substring(0, Math.min(line.length(), 40)) + " … "
                        + line.substring(Math.max(0, line.indexOf(mark) - 100), line.indexOf(mark) + mark.length()))
                .toList();
    }
}
