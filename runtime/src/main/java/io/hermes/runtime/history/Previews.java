package io.hermes.runtime.history;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.rules.event.BodyText;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A line of each listed event's redacted body: where the filter's text stands, or else its start. */
final class Previews {
    private static final int LENGTH = 160;
    private static final int BEFORE_A_HIT = 24;
    private static final int AT_ONCE = 500;

    // A list is refreshed every few seconds, and a search has just read as much anyway.
    private static final long MOST_BYTES_READ_WHOLE = 2 << 20;
    private static final long MOST_BYTES_READ_WHOLE_FOR_HITS = 16 << 20;

    private static final CharMatcher BINARY = CharMatcher.anyOf("\0\uFFFD");

    private final ShownBodies bodies;
    private final BodyReadLock bodyReads;
    private final @Nullable ContentQuery query;
    private final Map<UUID, String> previews = new HashMap<>();

    Previews(ShownBodies bodies, BodyReadLock bodyReads, Filter filter) {
        this.bodies = bodies;
        this.bodyReads = bodyReads;
        query = filter.content().orElse(null);
    }

    /** An event has none if its body is empty or binary, or is too large to be redacted for a list. */
    Map<UUID, String> of(List<ListedEvent> events) {
        Map<UUID, ListedEvent> byRef = Maps.uniqueIndex(events, ListedEvent::ref);
        List<ListedEvent> whole = new ArrayList<>();
        long left = query == null ? MOST_BYTES_READ_WHOLE : MOST_BYTES_READ_WHOLE_FOR_HITS;
        for (List<UUID> refs : Lists.partition(List.copyOf(byRef.keySet()), AT_ONCE)) {
            for (BodyStart start : bodies.starts(refs, Comparator.<UUID>reverseOrder())) {
                ListedEvent listed = requireNonNull(byRef.get(start.ref()));
                if (!addFrom(start) && ShownBodies.weight(listed) <= left) {
                    left -= ShownBodies.weight(listed);
                    whole.add(listed);
                }
            }
        }
        for (List<ListedEvent> portion : ShownBodies.inPortions(whole)) {
            bodyReads.holding(() -> addWhole(portion));
        }
        return previews;
    }

    /** Tells whether the whole event could give no better preview. */
    private boolean addFrom(BodyStart start) {
        Redaction redaction = bodies.redaction(start).orElse(null);
        if (redaction == null || (redaction.hidesAnything() && !start.isWhole())) {
            return false;
        }
        add(start.ref(), "", ShownBodies.shown(start, redaction));
        return query == null || (start.isWhole() && !start.repeated());
    }

    private Map<UUID, String> addWhole(List<ListedEvent> portion) {
        ContentQuery asked = query;
        bodies.readWhole(portion, asked != null && asked.looksInRepeats(), (listed, versions) -> {
            int hit = Iterables.indexOf(versions, shown -> asked == null || asked.matches(listed.ref(), shown));
            add(listed.ref(), hit > 0 ? "in a repeat: " : "", versions.get(Math.max(0, hit)));
        });
        return previews;
    }

    private void add(UUID ref, String where, Event shown) {
        BodyText body = BodyText.of(shown.body());
        int hit = query == null ? 0 : query.indexIn(body);
        String line = line(body.text(), Math.max(0, hit - BEFORE_A_HIT));
        if (!line.isEmpty() && (hit > 0 || BINARY.countIn(line) * 10 < line.length())) {
            previews.put(ref, where + line);
        }
    }

    private static String line(String text, int from) {
        int start = from > 0 && Character.isLowSurrogate(text.charAt(from)) ? from - 1 : from;
        // Indented JSON is mostly spaces.
        int end = Math.min(text.length(), start + 16 * LENGTH);
        String line = CharMatcher.whitespace().trimAndCollapseFrom(text.substring(start, end), ' ');
        return (start > 0 ? "…" : "") + MessagePattern.shortened(line, LENGTH);
    }
}
