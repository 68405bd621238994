package io.hermes.connectors.sql;

import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the params of a statement, by PostgreSQL's rules for strings, quoted names and comments. */
final class StatementScanner {
    private static final int MOST_PARAMS = 10_000;
    private static final String LETTER = "A-Za-z_\\x{80}-\\x{10FFFF}";
    private static final Pattern WORD = Pattern.compile("[0-9" + LETTER + "][0-9$" + LETTER + "]*");
    private static final Pattern PARAM = Pattern.compile(":[" + LETTER + "][0-9" + LETTER + "]*");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([" + LETTER + "][0-9" + LETTER + "]*)?\\$");
    private static final Pattern BLANK = Pattern.compile("\\s+|--[^\\r\\n]*");
    private static final Pattern TEMPLATE =
            Pattern.compile("\\$\\{\\s*(" + String.join("|", Expression.NAMES) + ")\\b");
    private static final String USE_A_PARAM = "write :name in its place, and give the value in params";

    // They end the transaction, outlast it on a shared connection, or cannot run in one.
    private static final Set<String> NOT_IN_A_BATCH = Set.of(
            "ABORT",
            "BEGIN",
            "COMMIT",
            "COPY",
            "DEALLOCATE",
            "DECLARE",
            "DISCARD",
            "END",
            "LISTEN",
            "PREPARE",
            "RELEASE",
            "RESET",
            "ROLLBACK",
            "SAVEPOINT",
            "SET",
            "START",
            "VACUUM");

    private enum Bracket {
        ROUND,
        ARRAY,
        SUBSCRIPT
    }

    private final String sql;
    private final StringBuilder jdbc = new StringBuilder();
    private final StringBuilder oneLine = new StringBuilder();
    private final List<String> names = new ArrayList<>();
    private final Deque<Bracket> open = new ArrayDeque<>();
    private int at;
    private String previous = "";

    StatementScanner(String sql) {
        this.sql = sql;
    }

    NamedStatement scan() {
        Checks.require(
                !TEMPLATE.matcher(sql).find(), "the statement is not a template; for each ${...}, " + USE_A_PARAM);
        int previousEnd = 0;
        while (at < sql.length()) {
            int blank = sql.startsWith("/*", at) ? afterComment() : after(BLANK);
            if (blank > at) {
                jdbc.append(sql, at, blank);
                at = blank;
            } else {
                String token = sql.substring(at, afterToken());
                take(token);
                oneLine.append(at > previousEnd && !previous.isEmpty() ? " " : "")
                        .append(token);
                previous = token;
                at += token.length();
                previousEnd = at;
            }
        }
        Checks.require(!previous.isEmpty(), "the statement is empty");
        Checks.require(open.isEmpty(), "a bracket is not closed");
        Checks.require(names.size() <= MOST_PARAMS, "the statement has more than 10,000 params; bind a list instead");
        // The line break ends a last comment.
        return new NamedStatement(jdbc.append('\n').toString(), List.copyOf(names), oneLine.toString());
    }

    private void take(String token) {
        require(
                !previous.equals(";") || token.equals(";"),
                "a second statement starts",
                "use WITH, a function or a second action");
        String word = token.toUpperCase(Locale.ROOT);
        if (previous.isEmpty()) {
            Checks.require(
                    !NOT_IN_A_BATCH.contains(word),
                    word + " cannot be used, because Hermes runs the statement in a transaction that events share");
        }
        switch (token) {
            case "(" -> open.push(Bracket.ROUND);
            case "[" ->
                open.push(
                        Set.of("[", ",").contains(previous) || previous.equalsIgnoreCase("ARRAY")
                                ? Bracket.ARRAY
                                : Bracket.SUBSCRIPT);
            case ")", "]" -> require(open.poll() != null, "a bracket is closed that is not open", "remove it");
            case ";" -> require(!previous.isEmpty(), "a ; comes before the statement", "remove it");
            case "$", "{" -> require(false, "there is a " + token, USE_A_PARAM);
            default -> {}
        }
        if (PARAM.matcher(token).matches()) {
            names.add(token.substring(1));
            jdbc.append(" ? ");
        } else if (!token.equals(";")) {
            jdbc.append(token.equals("?") ? "??" : token);
        }
    }

    private int afterToken() {
        char first = sql.charAt(at);
        if (first == '\'' || first == '"') {
            return afterQuoted(at, false);
        } else if (sql.regionMatches(true, at, "E'", 0, 2)) {
            return afterQuoted(at + 1, true);
        } else if (sql.startsWith("::", at)) {
            return at + 2;
        } else if (after(DOLLAR_QUOTE) > at) {
            String quote = sql.substring(at, after(DOLLAR_QUOTE));
            int end = sql.indexOf(quote, at + quote.length());
            require(end >= 0, "the quote " + quote + " opens", "close it");
            return end + quote.length();
        }
        return Math.max(at + 1, first == ':' && !separates() ? after(PARAM) : after(WORD));
    }

    /** Whether a colon here is that of a slice, as in {@code a[1:n]} and {@code a[:n]}, or of {@code json_object('k':v)}. */
    private boolean separates() {
        if (previous.endsWith("'")) {
            return true;
        }
        return open.peek() == Bracket.SUBSCRIPT
                && (Set.of("[", "]", ")").contains(previous)
                        || previous.endsWith("\"")
                        || WORD.matcher(previous).matches()
                        || PARAM.matcher(previous).matches());
    }

    private int afterQuoted(int start, boolean backslashEscapes) {
        char quote = sql.charAt(start);
        for (int i = start + 1; ; i++) {
            require(i < sql.length(), "the quote " + quote + " opens", "close it");
            if ((backslashEscapes && sql.charAt(i) == '\\') || sql.startsWith("" + quote + quote, i)) {
                i++;
            } else if (sql.charAt(i) == quote) {
                return i + 1;
            }
        }
    }

    private int afterComment() {
        int end = at + 2;
        for (int depth = 1; depth > 0; ) {
            require(end < sql.length(), "a comment opens", "close it with */");
            int step = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
            depth += step;
            end += step == 0 ? 1 : 2;
        }
        return end;
    }

    private int after(Pattern pattern) {
        Matcher found = pattern.matcher(sql).region(at, sql.length());
        return found.lookingAt() ? found.end() : at;
    }

    private void require(boolean holds, String found, String remedy) {
        if (!holds) {
            long line = sql.chars().limit(at).filter(c -> c == '\n').count() + 1;
            int column = at - sql.lastIndexOf('\n', at - 1);
            throw new IllegalArgumentException(found + " at line " + line + ", column " + column + "; " + remedy);
        }
    }
}
