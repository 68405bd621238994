package io.hermes.connectors.nats;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import io.hermes.rules.kind.Checks;
import java.util.List;
import java.util.regex.Pattern;

/** What NATS takes as a subject or a name. Each check throws as in {@link Checks}. */
final class Subjects {
    // A server hangs up on a command above 4,096 bytes.
    private static final int MAX_BYTES = 3000;
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cc}\\p{Cs}]");

    private Subjects() {}

    static void checkFilter(String subject) {
        List<String> tokens = tokens(subject);
        Checks.require(
                !tokens.subList(0, tokens.size() - 1).contains(">"),
                "the wildcard > can only end a subject; use * for one token");
    }

    /** @param written how the subject's template starts, before any text of an event */
    static void checkForPublishing(String subject, String written) {
        List<String> tokens = tokens(subject);
        Checks.require(
                !tokens.contains("*") && !tokens.contains(">"),
                "a message cannot be sent to a subject with the wildcard * or >");
        // A message to $JS.API is an order, such as to delete a stream.
        Checks.require(
                !(subject.startsWith("$") || subject.startsWith("_INBOX.")) || written.startsWith("$KV."),
                "subjects that start with $ or _INBOX are the server's own; only a template that starts with $KV. may use one");
    }

    private static List<String> tokens(String subject) {
        Checks.require(!SPACE.matcher(subject).find(), "a subject cannot hold spaces or control characters");
        Checks.require(Utf8.encodedLength(subject) <= MAX_BYTES, "a subject has at most " + MAX_BYTES + " bytes");
        List<String> tokens = Splitter.on('.').splitToList(subject);
        Checks.require(!tokens.contains(""), "a subject needs text before and after each dot, as in orders.created");
        return tokens;
    }

    static void checkName(String name) {
        Checks.require(
                name.matches("[!-~&&[^.*>/\\\\]]{1,255}"),
                "\"" + name
                        + "\" is not a name in JetStream; use up to 255 ASCII characters without spaces and . * > / \\");
    }

    /** Whether a filter matches every subject that another does. */
    static boolean covers(String filter, String other) {
        String[] wide = filter.split("\\.", -1);
        String[] narrow = other.split("\\.", -1);
        for (int i = 0; i < Math.min(wide.length, narrow.length); i++) {
            if (wide[i].equals(">")) {
                return true;
            } else if (narrow[i].equals(">") || !(wide[i].equals("*") || wide[i].equals(narrow[i]))) {
                return false;
            }
        }
        return wide.length == narrow.length;
    }
}
