package io.hermes.runtime.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.hermes.rules.event.BodyText;
import java.util.List;
import java.util.stream.Stream;

/**
 * Text that a person looks for in bodies. Case does not matter, and it may be typed as it reads or pasted with its
 * escapes. With a quote in it, it is a piece of JSON, whose spacing does not matter either.
 */
final class Phrase {
    private static final CharMatcher SPACE = CharMatcher.inRange('\0', ' ');

    private final boolean isJson;
    private final List<String> spellings;
    private final List<String> spellingsInForms;

    Phrase(String typed) {
        isJson = typed.contains("\"");
        String unescaped = BodyText.withoutJsonEscapes(typed);
        spellings = comparable(typed, unescaped);
        spellingsInForms = comparable(typed, unescaped, BodyText.withoutFormEscapes(typed, UTF_8));
    }

    /** Where it first occurs, or -1. */
    int indexIn(BodyText body) {
        String text = comparable(body.text());
        for (String spelling : body.wasForm() ? spellingsInForms : spellings) {
            int at = text.indexOf(spelling);
            if (at >= 0) {
                return isJson ? countingSpaces(body.text(), at) : at;
            }
        }
        return -1;
    }

    private List<String> comparable(String... texts) {
        return Stream.of(texts).map(this::comparable).distinct().toList();
    }

    /** Each character is folded alone, so that positions stay. */
    private String comparable(String text) {
        char[] chars = (isJson ? SPACE.removeFrom(text) : text).toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c >= 0x80) {
                chars[i] = Character.toLowerCase(Character.toUpperCase(c));
            } else if (c >= 'A' && c <= 'Z') {
                chars[i] = (char) (c + 'a' - 'A');
            }
        }
        return new String(chars);
    }

    private static int countingSpaces(String text, int withoutSpaces) {
        int at = 0;
        for (int left = withoutSpaces; left > 0 || SPACE.matches(text.charAt(at)); at++) {
            left -= SPACE.matches(text.charAt(at)) ? 0 : 1;
        }
        return at;
    }
}
