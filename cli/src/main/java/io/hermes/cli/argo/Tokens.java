package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words, numbers, quoted strings and marks of a short expression. */
final class Tokens {
    private static final int MAX_TOKENS = 500;
    private static final String STRINGS = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`";
    private static final String MARKS = "&&|\\|\\||[=!<>~|:]=|[=!]~|\\S";

    private final List<String> tokens;
    private final String nearest;
    private int next;

    /**
     * Splits a text.
     *
     * @param word the pattern of a name
     * @param nearest what to tell someone whose text cannot be translated
     */
    Tokens(String text, String word, String nearest) {
        this.nearest = nearest;
        this.tokens = Pattern.compile(String.join("|", STRINGS, word, "\\d+(?:\\.\\d+)?", MARKS), Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .limit(MAX_TOKENS + 1)
                .toList();
        if (tokens.size() > MAX_TOKENS) {
            throw new NotImported("this has more than " + MAX_TOKENS + " words; " + nearest);
        }
    }

    /** The next token, or an empty one at the end. */
    String peek() {
        return next < tokens.size() ? tokens.get(next) : "";
    }

    String take() {
        if (peek().isEmpty()) {
            throw unexpected();
        }
        return tokens.get(next++);
    }

    boolean skip(String... words) {
        boolean found = List.of(words).contains(peek());
        next += found ? 1 : 0;
        return found;
    }

    void expect(String... sequence) {
        for (String word : sequence) {
            if (!skip(word)) {
                throw unexpected();
            }
        }
    }

    void expectEnd() {
        if (!peek().isEmpty()) {
            throw unexpected();
        }
    }

    boolean atString() {
        return peek().length() > 1 && "\"'`".contains(peek().substring(0, 1));
    }

    /** Takes a string with C's common escapes, or a number, true or false; or else takes nothing. */
    Optional<Value> constant() {
        if (atString()) {
            return Optional.of(Value.text(string()));
        } else if (peek().matches("-?\\d+(\\.\\d+)?")) {
            return Optional.of(new Value.Constant(DecimalNode.valueOf(new BigDecimal(take()))));
        }
        return peek().matches("true|false")
                ? Optional.of(new Value.Constant(BooleanNode.valueOf(take().equals("true"))))
                : Optional.empty();
    }

    String string() {
        if (!atString()) {
            throw unexpected();
        }
        String token = take();
        String text = token.substring(1, token.length() - 1);
        return token.startsWith("`")
                ? text
                : Pattern.compile("(?s)\\\\(.)").matcher(text).replaceAll(escape -> {
                    int known = "nrt\\\"'".indexOf(escape.group(1));
                    if (known < 0) {
                        throw refuse("the escape " + escape.group());
                    }
                    return Matcher.quoteReplacement("\n\r\t\\\"'".substring(known, known + 1));
                });
    }

    NotImported unexpected() {
        return peek().isEmpty()
                ? new NotImported("this ends too early; " + nearest)
                : refuse("\"" + peek() + "\" here");
    }

    NotImported refuse(String what) {
        return new NotImported("the import cannot translate " + what + "; " + nearest);
    }
}
