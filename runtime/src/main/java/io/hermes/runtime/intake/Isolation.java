package io.hermes.runtime.intake;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Placed;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.sql.StoreException;
import java.util.ArrayList;
import java.util.List;

/** Keeps one event that the database refuses from failing its group, or coming back from a broker for ever. */
final class Isolation {
    private static final CharMatcher UNPRINTABLE = CharMatcher.inRange(' ', '~').negate();
    private static final int LONGEST_NAME = 200;

    private Isolation() {}

    static List<GroupCommit.Stored> append(EventLog log, List<Entry> entries, List<EventLog.Position> positions) {
        try {
            return stored(log.append(entries, positions), "");
        } catch (StoreException e) {
            if (!e.isAboutData() || entries.isEmpty()) {
                throw e;
            }
            if (entries.size() == 1) {
                String refusal = "the database refused it: " + e.getMessage();
                return stored(log.append(List.of(undecodable(entries.get(0), refusal)), positions), refusal);
            }
            int half = entries.size() / 2;
            List<GroupCommit.Stored> both = new ArrayList<>(append(log, entries.subList(0, half), List.of()));
            both.addAll(append(log, entries.subList(half, entries.size()), positions));
            return both;
        }
    }

    private static List<GroupCommit.Stored> stored(List<Placed> placements, String refusal) {
        return placements.stream()
                .map(at -> new GroupCommit.Stored(at.ref(), at.repeat(), at.firstUnmatched(), refusal))
                .toList();
    }

    /** Keeps the bytes, under names that any database takes. */
    private static Entry undecodable(Entry entry, String why) {
        Event e = entry.event();
        String contentType = e.body().storedType();
        var event = new Event(
                plain(e.id()),
                plain(e.type()),
                e.collector(),
                plain(e.source()),
                plain(e.key()),
                0,
                e.receivedAt(),
                e.headers(),
                e.query(),
                Body.of(e.body().bytes(), contentType == null ? null : plain(contentType)),
                null,
                null,
                0,
                e.redact());
        var stored = new StoredEvent(
                entry.ref(),
                event,
                Flow.unrouted(Flow.Outcome.UNDECODABLE, event),
                List.of(plain(why)),
                entry.stored().parent(),
                null);
        return new Entry(stored, false, List.of()).madeFrom(entry.reads());
    }

    private static String plain(String text) {
        return Ascii.truncate(UNPRINTABLE.replaceFrom(text, '?'), LONGEST_NAME, "...");
    }
}
