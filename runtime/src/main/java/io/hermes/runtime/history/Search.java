package io.hermes.runtime.history;

import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.store.sql.Database;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One request's walk through a range. It ends at a full page, or after about a tenth of a second's work. */
final class Search {
    private static final int AT_ONCE = 500;

    // Work is estimated from rows and bytes, not timed, so that equal requests give equal pages.
    private static final long MOST_WORK = 100_000;
    // A person waits for the first page of a search of bodies, and its code may not be compiled yet.
    private static final long MOST_WORK_AT_FIRST = 10_000;
    private static final long WORK_TO_LIST = 200;
    private static final long WORK_TO_SWEEP = 20_000;
    private static final long WORK_TO_SCAN = 3;
    private static final long TIMES_IF_REDACTED = 5;
    private static final long BYTES_SCANNED_A_UNIT = 512;
    private static final long BYTES_LISTED_A_UNIT = 20;

    /** What a search reads. */
    record Parts(
            Database database,
            History history,
            Candidates candidates,
            DeliveryMatcher deliveries,
            ShownBodies bodies,
            BodyReadLock bodyReads) {}

    private final Parts parts;
    private final Filter filter;
    private final int limit;
    private final @Nullable ContentQuery query;
    private final List<ListedEvent> found = new ArrayList<>();
    private int wanted;
    private long work;
    private long mostWork = MOST_WORK;

    Search(Parts parts, Filter filter, int limit) {
        this.parts = parts;
        this.filter = filter;
        this.limit = limit;
        query = filter.content().orElse(null);
        wanted = limit;
    }

    Page<ListedEvent> walk(RefRange range) {
        if (query != null && range.equals(RefRange.of(filter))) {
            mostWork = MOST_WORK_AT_FIRST;
        }
        for (RefRange rest = range; ; ) {
            ScannedRange scanned = next(rest);
            List<UUID> refs = scanned.refs();
            for (int judged = 0; judged < refs.size(); ) {
                judged += judge(refs.subList(judged, Math.min(refs.size(), judged + wanted)));
                wanted = AT_ONCE;
                if (isOver() && judged < refs.size()) {
                    return new Page<>(found, refs.get(judged - 1));
                }
            }
            if (scanned.end() == null || isOver()) {
                return new Page<>(found, scanned.end());
            }
            rest = rest.beyond(scanned.end());
        }
    }

    private boolean isOver() {
        return found.size() == limit || work >= mostWork;
    }

    private ScannedRange next(RefRange rest) {
        ContentQuery asked = query;
        return asked == null ? candidates(rest, wanted) : parts.bodyReads().holding(() -> sift(asked, rest));
    }

    private ScannedRange candidates(RefRange rest, int count) {
        ScannedRange found = parts.database().read(sql -> parts.candidates().first(sql, rest, count));
        work += parts.candidates().swept(found, count) ? WORK_TO_SWEEP : 0;
        return found;
    }

    /** Leaves out the events that the start of their body shows not to match. */
    private ScannedRange sift(ContentQuery asked, RefRange rest) {
        List<BodyStart> starts;
        UUID end;
        if (parts.candidates().areAll()) {
            starts = parts.bodies().starts(rest, AT_ONCE);
            end = starts.size() < AT_ONCE ? null : starts.get(AT_ONCE - 1).ref();
        } else {
            ScannedRange scanned = candidates(rest, AT_ONCE);
            starts = parts.bodies().starts(scanned.refs(), rest.order());
            end = scanned.end();
        }
        return new ScannedRange(
                starts.stream()
                        .filter(start -> mayMatch(asked, start))
                        .map(BodyStart::ref)
                        .toList(),
                end);
    }

    private boolean mayMatch(ContentQuery asked, BodyStart start) {
        Optional<Redaction> redaction = parts.bodies().redaction(start);
        if (redaction.isEmpty()
                || !start.isWhole()
                || !asked.readsOnlyBody()
                || (start.repeated() && asked.looksInRepeats())) {
            return true;
        }
        work += (WORK_TO_SCAN + start.size() / BYTES_SCANNED_A_UNIT)
                * (redaction.get().hidesAnything() ? TIMES_IF_REDACTED : 1);
        return asked.matches(start.ref(), ShownBodies.shown(start, redaction.get()));
    }

    /** Judges the first of these, at least one, and tells how many. */
    private int judge(List<UUID> refs) {
        History.Listing listing = parts.history().listFirst(refs);
        List<ListedEvent> matching = parts.deliveries()
                .matching(listing.events().stream().filter(filter::matches).toList());
        int judged = keep(matching).map(last -> refs.indexOf(last) + 1).orElse(listing.count());
        work += judged * WORK_TO_LIST + listing.bytes() / BYTES_LISTED_A_UNIT;
        return judged;
    }

    /** Keeps those whose content matches, and gives the ref at which it stopped early. */
    private Optional<UUID> keep(List<ListedEvent> events) {
        ContentQuery asked = query;
        for (List<ListedEvent> portion : ShownBodies.inPortions(events)) {
            Set<UUID> hits = asked == null ? null : parts.bodyReads().holding(() -> hits(asked, portion));
            for (ListedEvent event : portion) {
                if ((hits == null || hits.contains(event.ref())) && found.add(event) && found.size() == limit) {
                    return Optional.of(event.ref());
                }
            }
            if (asked != null && isOver()) {
                return Optional.of(portion.get(portion.size() - 1).ref());
            }
        }
        return Optional.empty();
    }

    private Set<UUID> hits(ContentQuery asked, List<ListedEvent> portion) {
        Set<UUID> hits = new HashSet<>();
        parts.bodies().readWhole(portion, asked.looksInRepeats(), (listed, versions) -> {
            work += TIMES_IF_REDACTED * ShownBodies.weight(listed) / BYTES_SCANNED_A_UNIT;
            if (versions.stream().anyMatch(shown -> asked.matches(listed.ref(), shown))) {
                hits.add(listed.ref());
            }
        });
        return hits;
    }
}
