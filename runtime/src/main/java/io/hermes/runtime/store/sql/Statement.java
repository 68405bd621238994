package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One whole, named SQL statement, as each database spells it. Parameters are written {@code :name}. */
public final class Statement {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");

    private static final Pattern PLAIN_INSERT =
            Pattern.compile("(?s)INSERT INTO [^;]*?\\)\\s+SELECT unnest(?!.*\\b(FROM|ANY)\\b).*");
    private static final Pattern UNNEST = Pattern.compile("unnest\\(:([a-z_]+)(?:(::\\w+)\\[])?\\)");
    private static final int SPELLINGS_KEPT = 64;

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
    private final boolean plainInsert;
    private final LoadingCache<Set<String>, Text> spellings;

    Statement(Map<Dialect, String> sources) {
        String postgres = requireNonNull(sources.get(Dialect.POSTGRES));
        texts = Maps.immutableEnumMap(Maps.transformValues(sources, Text::parse));
        plainInsert = PLAIN_INSERT.matcher(postgres).matches();
        spellings = CacheBuilder.newBuilder()
                .maximumSize(SPELLINGS_KEPT)
                .build(CacheLoader.from(columns -> Text.parse(UNNEST.matcher(postgres)
                        .replaceAll(array -> columns.contains(array.group(1)) ? ":$1$2" : "$0"))));
    }

    /** Whether PostgreSQL does no more than insert a row for each element of the arrays. */
    boolean isPlainInsert() {
        return plainInsert;
    }

    /** A plain insert, spelled so that each of these columns takes one value in place of an array. */
    Text withSingleValues(Set<String> columns) {
        return spellings.getUnchecked(columns);
    }

    Text text(Dialect dialect) {
        return requireNonNull(texts.get(dialect));
    }
}
