package io.hermes.runtime.admin;

import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event in a list.
 *
 * @param routes those that matched
 * @param reason the short cause for which its delivery last failed, waits or is dead
 * @param message what the last attempt said, or why the event is undecodable
 * @param repeated whether its id and type came again with another body
 */
record EventSummary(
        UUID ref,
        String id,
        String type,
        String collector,
        String source,
        String key,
        String status,
        Instant receivedAt,
        List<String> routes,
        @Nullable String reason,
        @Nullable String message,
        boolean erased,
        boolean repeated) {

    static EventSummary of(ListedEvent event, @Nullable String reason, @Nullable String message) {
        return new EventSummary(
                event.ref(),
                event.id(),
                event.flow().type(),
                event.flow().collector(),
                event.source(),
                event.key(),
                Names.of(event.status()),
                event.receivedAt(),
                event.flow().routes(),
                reason,
                message,
                event.erased(),
                event.repeated());
    }
}
