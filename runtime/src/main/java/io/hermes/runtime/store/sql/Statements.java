package io.hermes.runtime.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The statements of one SQL file. Each follows a line {@code -- name: NAME}, which ends in {@code (postgres)} or
 * {@code (sqlite)} where the two differ.
 */
public final class Statements {
    private final Map<String, String> sources = new HashMap<>();

    /** Reads a file that lies beside a class. */
    public Statements(Class<?> beside, String file) {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(file), file)) {
            new String(in.readAllBytes(), UTF_8)
                    .transform(Pattern.compile("(?m)^-- name: ")::splitAsStream)
                    .skip(1)
                    .forEach(this::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(String section) {
        String[] nameAndSql = section.split("\n", 2);
        sources.put(
                nameAndSql[0].strip(),
                nameAndSql[1].replaceAll("(?m)^\\s*--.*\n", "").strip().replaceFirst(";$", ""));
    }

    public Statement get(String name) {
        Map<Dialect, String> spellings = new EnumMap<>(Dialect.class);
        for (Dialect dialect : Dialect.values()) {
            String source = sources.getOrDefault(name + " (" + dialect.id() + ")", sources.get(name));
            spellings.put(dialect, requireNonNull(source, () -> "no " + name + " for " + dialect));
        }
        return new Statement(spellings);
    }
}
