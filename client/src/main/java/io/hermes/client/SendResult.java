package io.hermes.client;

/**
 * What became of one event.
 *
 * @param id the event's id, which {@code hermes trace} takes
 * @param message why it failed, or what a success leaves open, or else empty
 * @param isDelivered whether the routes with {@code respondAfter: Delivered} have succeeded, which only {@code send}
 *     waits for
 */
public record SendResult(String id, String topic, Status status, String message, boolean isDelivered) {
    public SendResult(String id, String topic, Status status, String message) {
        this(id, topic, status, message, false);
    }

    /** The first three are successes. */
    public enum Status {
        /** Hermes has stored the event. */
        STORED,
        /** Hermes had already stored an event with this source and id. */
        DUPLICATE,
        /** The event is synced to the disk buffer, and goes to Hermes from there. */
        BUFFERED,
        /** No route matches. Hermes keeps the event as unmatched. */
        NO_ROUTE,
        /** A route with {@code respondAfter: Delivered} failed. Hermes keeps the event as a dead letter. */
        DEAD,
        /** Hermes will never take this event, for example because it is too large. */
        REFUSED,
        /** The token, the endpoint or the path is wrong. */
        DENIED,
        /** Hermes did not confirm the event, though it may have stored it. Sending the same id again is safe. */
        UNAVAILABLE,
        /** The memory or disk buffer has no room. Sending the same id again, later, is safe. */
        BUFFER_FULL
    }

    public boolean isSuccess() {
        return status == Status.STORED || status == Status.DUPLICATE || status == Status.BUFFERED;
    }

    /** Returns this result if it is a success, and throws {@link HermesException} if not. */
    public SendResult orThrow() {
        if (!isSuccess()) {
            throw new HermesException("Event " + id + " of topic " + topic + " failed with " + status + ": " + message);
        }
        return this;
    }
}
