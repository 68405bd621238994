package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One whole, named SQL statement, as each database spells it. Parameters are written {@code :name}. {@code ASSUMED}
 * is true unless a check that the transaction has {@linkplain Sql#assume assumed} has failed. */
public final class Statement {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");

    private static final String REFUTED = "'hermes.refuted'";
    private static final String ASSUMED = "coalesce(current_setting(" + REFUTED + ", true), '') = ''";

    private static final Pattern PLAIN_INSERT =
            Pattern.compile("(?s)INSERT INTO [^;]*?\\)\\s+SELECT unnest(?!.*\\b(FROM|ANY)\\b).*");
    private static final Pattern UNNEST = Pattern.compile("unnest\\(:([a-z_]+)(?:(::\\w+)\\[])?\\)");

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
    private final @Nullable Text oneRow;
    private final boolean heedsAssumptions;

    Statement(Map<Dialect, String> sources) {
        String postgres = requireNonNull(sources.get(Dialect.POSTGRES)).replace("ASSUMED", ASSUMED);
        texts = Map.of(
                Dialect.POSTGRES,
                Text.parse(postgres),
                Dialect.SQLITE,
                Text.parse(requireNonNull(sources.get(Dialect.SQLITE))));
        heedsAssumptions = postgres.contains(REFUTED);
        oneRow = PLAIN_INSERT.matcher(postgres).matches()
                ? Text.parse(UNNEST.matcher(postgres).replaceAll(":$1$2"))
                : null;
    }

    /**
     * PostgreSQL's statement with values in place of arrays, which answers a lone event sooner. It is null unless the
     * statement does no more than insert a row for each element of its arrays.
     */
    @Nullable
    Text oneRow() {
        return oneRow;
    }

    Text text(Dialect dialect) {
        return requireNonNull(texts.get(dialect));
    }

    /** Whether it can travel with the commit behind a check that may fail. */
    boolean heedsAssumptions() {
        return heedsAssumptions;
    }
}
