package io.hermes.runtime.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hermes.rules.event.Body;
import io.hermes.runtime.history.PastAttempt;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where one event came from, where it is, and why.
 *
 * @param shared whether it belongs to another namespace, which alone can reveal or erase it
 * @param redacted whether anything about it may be hidden, which an Operator can reveal
 * @param problems why it is undecodable, or the expressions that failed on it
 * @param actions what became of each action, by the rules of its time
 * @param deliveries the actions that have not succeeded
 * @param moreChildren whether it has older children than those that are listed
 */
record Trace(
        @JsonUnwrapped EventSummary summary,
        boolean shared,
        boolean redacted,
        String why,
        int priority,
        int hops,
        Map<String, String> headers,
        Map<String, String> query,
        Content body,
        @Nullable Content envelope,
        List<String> problems,
        List<ActionOutcome> actions,
        List<Owed> deliveries,
        List<GroupView> groups,
        List<PastAttempt> attempts,
        @Nullable EventSummary parent,
        List<EventSummary> children,
        boolean moreChildren,
        List<Repeat> repeats,
        long repeatsNotKept) {
    /**
     * A duplicate that came with another body, and was not delivered.
     *
     * @param sentAs the event that a person has made of it
     */
    record Repeat(
            UUID ref,
            Instant receivedAt,
            Map<String, String> headers,
            Content body,
            @Nullable UUID sentAs) {}

    /**
     * The start of a body. It is text, so that no reader rounds its numbers.
     *
     * @param text null if the body is binary
     */
    record Content(
            @Nullable String contentType,
            int size,
            @Nullable String text,
            boolean truncated,
            boolean redacted) {
        private static final int SHOWN = 128 << 10;

        static Content of(Body stored, Body shown) {
            String text = Body.of(
                            Arrays.copyOf(shown.bytes(), Math.min(shown.bytes().length, SHOWN)), shown.contentType())
                    .asText();
            boolean binary = text.chars().filter(c -> c == 0 || c == 0xfffd).count() > Math.max(2, text.length() / 10);
            return new Content(
                    stored.contentType(),
                    stored.bytes().length,
                    binary ? null : text,
                    shown.bytes().length > SHOWN,
                    !shown.equals(stored));
        }
    }

    /**
     * One delivery.
     *
     * @param dueAt when it is tried next, if that is what it waits for
     * @param blockedBy the event that is ahead of it with the same ordering key
     * @param cancelledBy the event that cancelled it
     * @param then the actions of its chain that follow it
     */
    record Owed(
            String route,
            String action,
            String executor,
            boolean fallback,
            String state,
            String reason,
            int attempts,
            String why,
            @Nullable Instant dueAt,
            @Nullable UUID blockedBy,
            @Nullable UUID cancelledBy,
            List<String> then,
            @Nullable RunView run) {}
}
