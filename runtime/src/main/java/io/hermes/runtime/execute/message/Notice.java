package io.hermes.runtime.execute.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.executor.Message.Format;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.List;

/**
 * A rendered message.
 *
 * @param parts one for each event, or one for all if the template made the digest itself
 * @param literals what the templates of title and text say themselves, without any event's values
 */
public record Notice(Title title, List<String> parts, Format format, int events, List<String> literals) {
    private static final int LONGEST_TITLE = 250;
    private static final int ROOM_FOR_REMARK = 48;

    /** A title that was not {@code given} is the event's type, for services that insist on one. */
    public record Title(String text, boolean given) {
        /** One short line. */
        public String line() {
            return cut(text, LONGEST_TITLE)
                    .replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ")
                    .strip();
        }
    }

    /** The text in at most so many bytes of UTF-8. If it is cut, it says what is left out. */
    public String text(int limit) {
        String separator = switch (format) {
            case Text -> "\n";
            case Markdown -> "\n\n";
            case Html -> "\n<hr>\n";
        };
        String whole = String.join(separator, parts);
        if (cut(whole, limit).length() == whole.length()) {
            return whole;
        }
        String fitting = cut(whole, limit - ROOM_FOR_REMARK);
        int shown = 0;
        int end = 0;
        while (end + parts.get(shown).length() <= fitting.length()) {
            end += parts.get(shown++).length() + separator.length();
        }
        return shown > 0
                ? whole.substring(0, end) + "… and " + (parts.size() - shown) + " more"
                : fitting + separator + (events == 1 ? "… (cut)" : "… (cut; " + events + " events in all)");
    }

    /** Puts a given title above the text, between these marks if the text is Markdown. */
    public String underTitle(String text, String bold) {
        if (!title.given()) {
            return text;
        }
        return (format == Format.Markdown ? bold + title.line() + bold + "\n\n" : title.line() + "\n") + text;
    }

    /** Cuts between characters. */
    private static String cut(String text, int bytes) {
        if (3L * text.length() <= bytes) {
            return text;
        }
        CharBuffer chars = CharBuffer.wrap(text);
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(chars, ByteBuffer.allocate(bytes), true);
        return text.substring(0, chars.position());
    }
}
