package io.hermes.client;

import java.util.Map;

/** An event as a listener receives it. The first of {@code ack}, {@code nack} and {@code reject} counts. */
public interface Delivery<T> {
    T payload();

    /** The payload's bytes, as Hermes sent them. */
    byte[] body();

    /** The id that the sender gave, also behind a broker. */
    String id();

    String topic();

    String source();

    /** The event's key, or else empty. */
    String key();

    /** Counts Hermes's attempts from 1. Local retries do not raise it. */
    int attempt();

    /** The same for every attempt, so that a listener can tell a repeat. */
    String idempotencyKey();

    /** What Hermes sends with every delivery, such as {@code traceparent}. Names are in lower case. */
    Map<String, String> headers();

    /** What the sender gave with {@link HermesEvent#withAttribute}. */
    default Map<String, String> attributes() {
        return Map.of();
    }

    /** Says that the event is done. It may be called from any thread, and does not block. */
    void ack();

    /** Gives the event back, to come again after the executor's retry delay. */
    void nack(String why);

    /** Makes the event a dead letter at once. */
    void reject(String why);
}
