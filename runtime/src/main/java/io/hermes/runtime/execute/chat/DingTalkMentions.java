package io.hermes.runtime.execute.chat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The {@code at} block of a DingTalk message. DingTalk notifies only those who are listed there. */
final class DingTalkMentions {
    private static final Set<String> EVERYONE = Set.of("all", "所有人");
    // An @ after a word, or before a domain, belongs to a mail address.
    private static final Pattern MENTION = Pattern.compile("(?<!\\w)@(所有人|\\+?\\w[\\w-]*+(?!\\.\\w))");
    private static final Pattern MOBILE = Pattern.compile("1\\d{10}|\\+\\d[\\d-]+");

    private DingTalkMentions() {}

    /** Reads a template's own text, so that no event chooses who is notified. */
    static Optional<Map<String, Object>> in(List<String> literals) {
        List<String> names = literals.stream()
                .flatMap(literal -> MENTION.matcher(literal).results())
                .map(mention -> mention.group(1))
                .distinct()
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        List<String> people =
                names.stream().filter(name -> !EVERYONE.contains(name)).toList();
        return Optional.of(Map.of(
                "isAtAll", people.size() < names.size(),
                "atMobiles", people.stream().filter(MOBILE.asMatchPredicate()).toList(),
                "atUserIds",
                        people.stream()
                                .filter(MOBILE.asMatchPredicate().negate())
                                .toList()));
    }
}
