package io.hermes.runtime.collect.poll;

import com.google.common.hash.Hashing;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells of one collector's lost messages: as an alert, and as trouble that lasts an hour and outlives the process. A
 * partition's first loss is stored at once. Those of the next five minutes are added up into one more alert.
 */
final class LossReporter {
    private static final Duration BETWEEN_ALERTS = Duration.ofMinutes(5);
    private static final Duration DEGRADED_FOR = Duration.ofHours(1);
    private static final String CURSOR = "hermes/messages-lost";

    private final String collector;
    private final Intake intake;
    private final Clock clock;
    private final Map<String, Loss> untold = new HashMap<>();
    private final Map<String, Instant> toldAt = new HashMap<>();
    // The time of the latest alert, a space and its summary. It is empty if there was none, and null until it is read.
    private @Nullable String latest;

    LossReporter(String collector, Intake intake, Clock clock) {
        this.collector = collector;
        this.intake = intake;
        this.clock = clock;
    }

    void add(List<Loss> losses) {
        losses.forEach(loss -> untold.merge(loss.place(), loss, Loss::plus));
    }

    /** Stores the alerts that are due. What fails is kept for the next call. */
    void storeDue() {
        for (Loss loss : List.copyOf(untold.values())) {
            Instant told = toldAt.get(loss.place());
            if (told == null || !clock.instant().isBefore(told.plus(BETWEEN_ALERTS))) {
                store(loss);
            }
        }
    }

    /** Stores the sums that are not yet due, because the collector stops. */
    void storeAll() {
        List.copyOf(untold.values()).forEach(this::store);
    }

    private void store(Loss loss) {
        Instant now = clock.instant();
        String summary = loss.count() == Loss.UNKNOWN
                ? "The broker lost the session of collector %s, and with it any unread messages of %s"
                        .formatted(collector, loss.place())
                : "The broker removed up to %d messages of %s before collector %s had read them"
                        .formatted(loss.count(), loss.place(), collector);
        String note = now + " " + summary;
        var unusedAlert = intake.alert(collector, alert(loss, summary)).join();
        var unusedNote = intake.accept(collector, List.of(), List.of(new Cursor(CURSOR, note)))
                .join();
        latest = note;
        toldAt.put(loss.place(), now);
        untold.remove(loss.place());
    }

    /** Its id is the loss itself, so a pod that finds the same one again stores nothing. */
    private Message alert(Loss loss, String summary) {
        Map<String, Object> payload = new TreeMap<>(Map.of(
                "summary", summary,
                "collector", collector,
                "topic", loss.topic(),
                "partition", loss.partition(),
                "from", loss.from(),
                "count", loss.count()));
        var hash = Hashing.murmur3_128().hashString(loss.toString(), StandardCharsets.UTF_8);
        return Message.of(Body.json(payload))
                .withId("messages_lost/" + collector + "/" + hash)
                .withType("hermes.messages_lost");
    }

    Optional<Trouble> trouble() {
        if (latest == null) {
            latest = intake.cursor(collector, CURSOR).orElse("");
        }
        String[] parts = latest.split(" ", 2);
        if (parts.length < 2
                || !clock.instant().isBefore(Instant.parse(parts[0]).plus(DEGRADED_FOR))) {
            return Optional.empty();
        }
        return Optional.of(new Trouble(
                "MessagesLost",
                "%s (found at %s). Let the broker keep messages longer.".formatted(parts[1], parts[0])));
    }
}
