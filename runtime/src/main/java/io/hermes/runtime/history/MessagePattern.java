package io.hermes.runtime.history;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the messages of one kind of failure share: their text, with {@code #} for each id, number and address. */
final class MessagePattern {
    /** A filter cannot hold an empty value. */
    static final String NONE = "(no message)";

    private static final int LENGTH = 200;
    private static final int SHORTEST_RANDOM_WORD = 10;

    // A status or an error's code tells failures apart. What a field such as requestId holds never does.
    private static final Pattern PART = Pattern.compile("(?<code>\\b(answered|exited with|HTTP) \\d{1,3}\\b"
            + "|\"(?i:code|err_?code|error_?code|status|status_?code)\": ?\"?\\w{1,12}\\b)"
            + "|(?<name>\"(id|\\w*(_id|Id|ID)|trace|instance)\": ?\")[^\"]*"
            + "|\\w++([.:@+=-]++\\w++)*+");
    private static final Pattern LIST = Pattern.compile("#([\"']?[,;/ ] ?[\"']?#)++");
    private static final CharMatcher VARYING = CharMatcher.inRange('0', '9').or(CharMatcher.is('@'));
    private static final CharMatcher CAPITAL = CharMatcher.inRange('A', 'Z');
    private static final CharMatcher SMALL = CharMatcher.inRange('a', 'z');

    private MessagePattern() {}

    /** The pattern of a message about the event with this id and key. */
    static String of(String message, String id, String key) {
        String line = CharMatcher.whitespace().trimAndCollapseFrom(message, ' ');
        Matcher parts = PART.matcher(line);
        String masked = parts.replaceAll(part -> Matcher.quoteReplacement(mask(parts, id, key)));
        return line.isEmpty() ? NONE : shortened(LIST.matcher(masked).replaceAll("#"), LENGTH);
    }

    private static String mask(Matcher part, String id, String key) {
        String text = part.group();
        if (part.group("code") != null) {
            return text;
        } else if (part.group("name") != null) {
            return part.group("name") + "#";
        }
        return VARYING.matchesAnyOf(text) || text.equals(id) || text.equals(key) || looksRandom(text) ? "#" : text;
    }

    /** Words are in one case, or have a capital every few letters. */
    private static boolean looksRandom(String word) {
        int capitals = CAPITAL.countIn(word);
        int letters = capitals + SMALL.countIn(word);
        return letters >= SHORTEST_RANDOM_WORD && capitals * 4 >= letters && capitals < letters;
    }

    /** Cuts a text after this many characters, and says so. */
    static String shortened(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
    }
}
