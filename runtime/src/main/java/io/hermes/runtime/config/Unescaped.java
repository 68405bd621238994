package io.hermes.runtime.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.net.URLDecoder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text with its URL, JSON and HTML escapes undone, whatever format it is in. Unlike a decoder for one format, it knows
 * where each character came from, so that what is found in it can be replaced in the original.
 */
final class Unescaped {
    private static final CharMatcher STARTS = CharMatcher.anyOf("%\\&").precomputed();
    private static final Pattern ESCAPE =
            Pattern.compile("(?<bytes>%[0-7]\\p{XDigit}|%[c-fC-F]\\p{XDigit}(?:%[89abAB]\\p{XDigit}){1,3})"
                    + "|(?:\\\\u(?<unit>\\p{XDigit}{4}))|(?:&#[xX](?<hex>\\p{XDigit}{1,5});)|(?:&#(?<decimal>\\d{1,6});)"
                    + "|(?<named>&(?:amp|lt|gt|quot|apos);|\\\\[\"\\\\/'nrt])");
    private static final Map<String, String> NAMED = Map.of(
            "&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", "\"", "&apos;", "'", "\\n", "\n", "\\r", "\r", "\\t",
            "\t");

    private final StringBuilder text = new StringBuilder();
    private final int[] positions;

    private Unescaped(int length) {
        positions = new int[length + 1];
    }

    static boolean mayHaveEscapes(String text) {
        return STARTS.matchesAnyOf(text);
    }

    static Unescaped of(String original) {
        var plain = new Unescaped(original.length());
        Matcher escape = ESCAPE.matcher(original);
        for (int at = 0; at < original.length(); ) {
            if (STARTS.matches(original.charAt(at))
                    && escape.region(at, original.length()).lookingAt()) {
                for (char meant : meaning(escape).toCharArray()) {
                    plain.append(meant, at);
                }
                at = escape.end();
            } else {
                plain.append(original.charAt(at), at++);
            }
        }
        plain.positions[plain.text.length()] = original.length();
        return plain;
    }

    private static String meaning(Matcher escape) {
        if (escape.group("bytes") != null) {
            return URLDecoder.decode(escape.group(), UTF_8);
        } else if (escape.group("named") != null) {
            return NAMED.getOrDefault(escape.group(), escape.group().substring(1));
        } else if (escape.group("decimal") != null) {
            return Character.toString(Integer.parseInt(escape.group("decimal")));
        }
        return Character.toString(Integer.parseInt(requireNonNullElse(escape.group("unit"), escape.group("hex")), 16));
    }

    private void append(char character, int from) {
        positions[text.length()] = from;
        text.append(character);
    }

    String text() {
        return text.toString();
    }

    /** Where the character at this index, or the end, stands in the original. */
    int positionInOriginal(int index) {
        return positions[index];
    }
}
