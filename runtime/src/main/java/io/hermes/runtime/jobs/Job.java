package io.hermes.runtime.jobs;

import com.fasterxml.jackson.annotation.JsonValue;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.BadQuery;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.Names;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person asked for, and how far it has come.
 *
 * @param namespace the one that it is confined to, if any; empty for the runtime's own
 * @param rate events a second, across all pods
 * @param total the events that matched, or null while they are being counted
 * @param processed those whose outcome is final; one that an abort has put back is as if it had not been reached
 * @param changed of those processed, the ones that it applied to
 * @param waiting those that it has changed, and whose deliveries have not ended
 * @param error why the last step did not go through; it is tried again
 */
public record Job(
        UUID id,
        Kind kind,
        Map<String, String> filter,
        @Nullable String namespace,
        int rate,
        String requestedBy,
        Instant requestedAt,
        String state,
        @Nullable Long total,
        long processed,
        long changed,
        long waiting,
        List<Count> outcomes,
        @Nullable Instant finishedAt,
        @Nullable String abortedBy,
        @Nullable String error) {

    public static final int MAX_RATE = 10_000;

    /**
     * How many events have one outcome.
     *
     * @param leftAlone whether the outcome is a reason why nothing applied
     */
    public record Count(String outcome, long count, boolean leftAlone, String text) {
        static Count of(RequestOutcome outcome, long count) {
            return new Count(
                    Names.of(outcome), count, outcome.effect() == RequestOutcome.Effect.LEFT_ALONE, outcome.text());
        }
    }

    NamespaceScope scope() {
        return new NamespaceScope(namespace);
    }

    boolean isRunning() {
        return state.equals("running");
    }

    /** What is done to each event. */
    public enum Kind {
        REPLAY(500),
        REROUTE(500),
        CANCEL(2000),
        ERASE(2000),
        /** A test event, which is only recorded here. */
        SEND(1),
        /** A repeat that was sent after all, which is only recorded here. */
        REPEAT(1),
        /** A look at what one event hides, which is only recorded here. */
        REVEAL(1);

        private final int defaultRate;

        Kind(int defaultRate) {
            this.defaultRate = defaultRate;
        }

        public int defaultRate() {
            return defaultRate;
        }

        @JsonValue
        public String spelling() {
            return Names.of(this);
        }

        /** Counts a part of what the job would apply to. */
        public EventCounts.Count count(History history, Filter filter, Optional<UUID> cursor) {
            var counts = new EventCounts(reach(history));
            return this == ERASE ? counts.countWithRepeats(filter, cursor) : counts.count(filter, cursor);
        }

        /** The events that it can apply to. Only an event's owner may erase it. */
        History reach(History seen) {
            return this == ERASE ? seen.ownEvents() : seen;
        }

        /** Completes a filter so that what was left unsaid does the least harm. */
        public Filter select(Filter asked) {
            if (this == REPLAY) {
                return asked.has(Field.STATUS, Field.REF, Field.ID) ? asked : asked.with(Field.STATUS, "dead");
            } else if (asked.hasOnly()) {
                throw new BadQuery("the filter is empty, which would " + spelling()
                        + " every event; name an id, a status or another field (until: now, if you mean all)");
            }
            return this == CANCEL && !asked.has(Field.STATUS) ? asked.with(Field.STATUS, "pending,dead") : asked;
        }
    }
}
