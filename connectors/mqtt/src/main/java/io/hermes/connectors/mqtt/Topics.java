package io.hermes.connectors.mqtt;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import io.hermes.rules.kind.Checks;
import java.util.List;
import java.util.regex.Pattern;

/** What MQTT takes as a topic or a filter, and how they match. Each check throws as in {@link Checks}. */
final class Topics {
    private static final int MAX_BYTES = 65_535;
    // Mosquitto hangs up on more.
    private static final int MAX_LEVELS = 200;
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{IsNoncharacter_Code_Point}]");
    private static final Splitter LEVELS = Splitter.on('/');

    private Topics() {}

    /** A server hangs up on any other text, and so would fail the messages around this one too. */
    static void checkText(String what, String text) {
        Checks.require(!FORBIDDEN.matcher(text).find(), what + " cannot hold line breaks or other control characters");
        Checks.require(Utf8.encodedLength(text) <= MAX_BYTES, what + " has at most " + MAX_BYTES + " bytes");
    }

    private static List<String> levels(String topic) {
        checkText("a topic", topic);
        Checks.require(!topic.isEmpty(), "a topic cannot be empty");
        List<String> levels = LEVELS.splitToList(topic);
        Checks.require(levels.size() <= MAX_LEVELS, "a topic has at most " + MAX_LEVELS + " levels");
        return levels;
    }

    static void checkFilter(String filter) {
        List<String> levels = levels(filter);
        for (int i = 0; i < levels.size(); i++) {
            String level = levels.get(i);
            Checks.require(
                    !hasWildcard(level) || level.equals("+") || (level.equals("#") && i == levels.size() - 1),
                    "in \"" + filter
                            + "\", + must be a whole level and # the whole last one, as in sensors/+/readings/#");
        }
        Checks.require(
                !filter.startsWith("$share/") && !filter.startsWith("$queue/"),
                "one pod at a time reads the topics, so write the filter without the prefix of a shared subscription");
    }

    /** @param written how the topic's template starts, before any text of an event */
    static void checkForPublishing(String topic, String written) {
        var unused = levels(topic);
        Checks.require(!hasWildcard(topic), "a message cannot be sent to a topic with the wildcard + or #");
        Checks.require(
                !topic.startsWith("$") || written.contains("/"),
                "topics that start with $ are the server's own; to use one, write its first level in the template");
    }

    private static boolean hasWildcard(String text) {
        return text.contains("+") || text.contains("#");
    }

    /** Whether some topic matches both. Either may be a topic itself. */
    static boolean overlap(String first, String second) {
        // A wildcard does not match a leading $.
        if (first.startsWith("$") != second.startsWith("$")) {
            return false;
        }
        var ones = LEVELS.split(first).iterator();
        var others = LEVELS.split(second).iterator();
        while (ones.hasNext() || others.hasNext()) {
            String one = ones.hasNext() ? ones.next() : null;
            String other = others.hasNext() ? others.next() : null;
            if ("#".equals(one) || "#".equals(other)) {
                return true;
            } else if (one == null || other == null || !(one.equals(other) || one.equals("+") || other.equals("+"))) {
                return false;
            }
        }
        return true;
    }
}
