package io.hermes.rules.event;

import com.google.common.base.Splitter;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names the event that a thing outside was made from. The thing carries it as text, so that an erasure reaches the
 * copies that a collector brings back.
 *
 * @param sources what the call read that can hold other events' content
 * @param envelopeSize as the call read it, since an erasure changes it
 */
public record MadeFrom(UUID event, Set<String> sources, int envelopeSize) {
    private static final Pattern TEXT = Pattern.compile(
            "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(?: (\\d{1,9})((?: [\\w.-]{1,253}){1,100}))?");

    /** Empty for a text that Hermes did not write. */
    public static Optional<MadeFrom> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        UUID event = UUID.fromString(parts.group(1));
        return Optional.of(
                parts.group(2) == null
                        ? new MadeFrom(event, Set.of(), 0)
                        : new MadeFrom(
                                event,
                                Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(parts.group(3))),
                                Integer.parseInt(parts.group(2))));
    }

    public String text() {
        return sources.isEmpty()
                ? event.toString()
                : sources.stream().sorted().collect(Collectors.joining(" ", event + " " + envelopeSize + " ", ""));
    }
}
