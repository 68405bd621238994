package io.hermes.connectors.kubernetes.watch;

import static io.hermes.connectors.kubernetes.watch.WatchedObject.text;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.connectors.kubernetes.watch.WatchPosition.Phase;
import io.hermes.crds.collector.KubernetesCollector;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.SourceLease;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Lists the objects, watches them from there, and lists again when the API server can no longer resume the watch. */
final class WatchFeed implements Feed {
    private static final Duration WAIT = Duration.ofMillis(500);
    private static final Duration BEFORE_RECONNECTING = Duration.ofMillis(100);

    /** One line of a watch. */
    private record Notice(String type, WatchedObject object) {}

    private final KubernetesCollector settings;
    private final ObjectRequests requests;
    private final ChangeReader reader;
    private final SourceLease lease;
    private WatchPosition position;
    private @Nullable Listing listing;
    private ObjectRequests.@Nullable Stream stream;

    WatchFeed(KubernetesCollector settings, ObjectRequests requests, SourceLease lease, WatchPosition position) {
        this.settings = settings;
        this.requests = requests;
        this.lease = lease;
        this.position = position;
        reader = new ChangeReader(settings);
    }

    @Override
    public Batch poll() throws IOException, InterruptedException, ExecutionException {
        try {
            return position.phase() == Phase.WATCH ? watch() : list();
        } catch (KubernetesClientException e) {
            if (!isExpiry(e)) {
                throw e;
            }
            close();
            position = position.phase() == Phase.WATCH ? position.expired() : position;
            return Batch.nothingFor(BEFORE_RECONNECTING);
        }
    }

    /** A version is too large after the cluster was restored from a backup. */
    private static boolean isExpiry(KubernetesClientException e) {
        return e.getCode() == 410 || String.valueOf(e.getMessage()).contains("Too large resource version");
    }

    private Batch list() throws IOException, InterruptedException, ExecutionException {
        if (listing == null) {
            boolean first = position.phase() == Phase.FIRST_LIST;
            boolean ignoring = first && settings.existing() == KubernetesCollector.Existing.Ignore;
            listing = new Listing(
                    requests, reader, lease, first, ignoring ? Instant.parse(position.value()) : Instant.MIN);
        }
        Changes changes = listing.next();
        position = listing.endedAt().map(position::at).orElse(position);
        if (position.phase() == Phase.WATCH) {
            listing = null;
        }
        return batch(changes);
    }

    private Batch watch() throws IOException, InterruptedException, ExecutionException {
        if (stream == null) {
            stream = requests.watchAfter(position.value());
        }
        List<Notice> notices = notices(stream.lines().take(WAIT));
        if (notices.isEmpty()) {
            if (stream.lines().isOver() || stream.isOverdue()) {
                close();
                return Batch.nothingFor(BEFORE_RECONNECTING);
            }
            return Batch.nothingFor(Duration.ZERO);
        }
        var changes = new Changes(
                reader,
                lease.recall(notices.stream()
                        .map(notice -> notice.object().key())
                        .distinct()
                        .toList()));
        for (Notice notice : notices) {
            switch (notice.type()) {
                case "ADDED", "MODIFIED" -> changes.saw(notice.object());
                case "DELETED" -> changes.sawDeleted(notice.object());
                default -> {} // A bookmark only moves the position.
            }
            position = position.at(notice.object().version());
        }
        return batch(changes);
    }

    /** The changes before an error still count. It ends the response, and the next watch meets it again. */
    private List<Notice> notices(List<byte[]> lines) throws IOException {
        List<Notice> notices = new ArrayList<>();
        for (byte[] line : lines) {
            Map<String, @Nullable Object> notice = ObjectRequests.read(line);
            Object object = notice.get("object");
            if (text(notice, "type").equals("ERROR")) {
                if (!notices.isEmpty()) {
                    break;
                }
                int code = WatchedObject.copy(object).get("code") instanceof Long given ? given.intValue() : 500;
                throw ObjectRequests.refusal(code, text(object, "message"));
            }
            var seen = WatchedObject.of(settings.watch(), object);
            // A watch without a version would begin at the present, and miss deletions.
            if (seen.version().isEmpty()) {
                throw new IOException("its answer is not a watch on objects");
            }
            notices.add(new Notice(text(notice, "type"), seen));
        }
        return notices;
    }

    private Batch batch(Changes changes) {
        return Batch.of(changes.messages(), lease.checkpoint(position.text(), changes.kept(), changes.forgotten()));
    }

    @Override
    public void close() {
        if (stream != null) {
            stream.body().cancel();
        }
        stream = null;
        listing = null;
    }
}
