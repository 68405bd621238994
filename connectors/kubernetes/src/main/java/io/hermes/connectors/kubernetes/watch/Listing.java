package io.hermes.connectors.kubernetes.watch;

import com.google.common.primitives.Ints;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.SourceLease;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One pass over all objects, a page at a time, and then over what is remembered, for those that have gone. */
final class Listing {
    // An object may be a megabyte, so pages start small.
    private static final int FIRST_PAGE = 16;
    private static final int KEYS_A_PAGE = 500;

    private final ObjectRequests requests;
    private final ChangeReader reader;
    private final SourceLease lease;
    private final boolean first;
    private final Instant newsFrom;
    private final Set<String> listed = new HashSet<>();
    private ObjectRequests.@Nullable Page last;
    private int limit = FIRST_PAGE;
    private String checkedUntil = "";
    private boolean done;

    /**
     * Prepares a pass.
     *
     * @param first whether what is remembered is from a watch on other objects, and so is not missed here
     * @param newsFrom an unknown object that was made before this time is not reported
     */
    Listing(ObjectRequests requests, ChangeReader reader, SourceLease lease, boolean first, Instant newsFrom) {
        this.requests = requests;
        this.reader = reader;
        this.lease = lease;
        this.first = first;
        this.newsFrom = newsFrom;
    }

    Changes next() throws IOException, InterruptedException, ExecutionException {
        return last == null || !last.next().isEmpty() ? nextObjects(last == null ? "" : last.next()) : nextGone();
    }

    /** The resource version from which to watch, once the pass is over. */
    Optional<String> endedAt() {
        return done && last != null ? Optional.of(last.version()) : Optional.empty();
    }

    private Changes nextObjects(String from) throws IOException, InterruptedException, ExecutionException {
        ObjectRequests.Page page = requests.list(from, limit);
        List<String> keys = page.objects().stream().map(WatchedObject::key).toList();
        var changes = new Changes(reader, lease.recall(keys));
        for (WatchedObject object : page.objects()) {
            if (first && object.isOlderThan(newsFrom)) {
                changes.sawExisting(object);
            } else {
                changes.saw(object);
            }
        }
        listed.addAll(keys);
        last = page;
        if (!keys.isEmpty()) {
            int fitting = Batch.MAX_BYTES / Math.max(1, page.bytes() / keys.size());
            limit = Ints.constrainToRange(fitting, 1, Math.min(limit * 4, Batch.MAX_MESSAGES));
        }
        return changes;
    }

    private Changes nextGone() {
        List<String> keys = lease.keysAfter(checkedUntil, KEYS_A_PAGE);
        List<String> gone =
                keys.stream().filter(key -> !listed.contains(key)).limit(limit).toList();
        var changes = new Changes(reader, lease.recall(first ? List.of() : gone));
        gone.forEach(first ? changes::forget : changes::missed);
        done = gone.size() < limit && keys.size() < KEYS_A_PAGE;
        List<String> checked = gone.size() < limit ? keys : gone;
        checkedUntil = done ? "" : checked.get(checked.size() - 1);
        return changes;
    }
}
