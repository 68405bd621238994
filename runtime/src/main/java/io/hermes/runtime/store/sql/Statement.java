package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One whole, named SQL statement, as each database spells it. Parameters are written {@code :name}. */
public final class Statement {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");

    private static final Pattern PLAIN_INSERT =
            Pattern.compile("(?s)INSERT INTO [^;]*?\\)\\s+SELECT unnest(?!.*\\b(FROM|ANY)\\b).*");
    private static final Pattern UNNEST = Pattern.compile("unnest\\(\\?(?:(::\\w+)\\[])?\\)");

    /** SQL for JDBC, and the name behind each question mark. Empty SQL means that this database needs no such step. */
    record Text(String sql, List<String> parameters) {
        static Text parse(String source) {
            Matcher parameters = PARAMETER.matcher(source);
            List<String> names =
                    parameters.results().map(found -> found.group(1)).toList();
            return new Text(parameters.replaceAll("?"), names);
        }
    }

    private final Map<Dialect, Text> texts;
    private final @Nullable Text singleInsert;

    Statement(Map<Dialect, Text> texts) {
        this.texts = texts;
        Text arrays = requireNonNull(texts.get(Dialect.POSTGRES));
        singleInsert = PLAIN_INSERT.matcher(arrays.sql()).matches()
                ? new Text(UNNEST.matcher(arrays.sql()).replaceAll("?$1"), arrays.parameters())
                : null;
    }

    /** An insert from PostgreSQL's arrays, spelled for one row. Arrays cost more to set up than that row does. */
    @Nullable
    Text singleInsert() {
        return singleInsert;
    }

    Text text(Dialect dialect) {
        return requireNonNull(texts.get(dialect));
    }
}
