package io.hermes.client;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * An event to send, for when a topic and a payload are not enough.
 *
 * @param id Hermes stores one event for each source and id
 * @param topic the event type that routes match
 * @param payload a {@code byte[]} or {@code String} is sent as it is, typed as JSON if it is an object or array,
 *     and anything else is written as JSON
 * @param attributes CloudEvents attributes, which routes see as {@code ce-} headers
 */
public record HermesEvent(String id, String topic, Object payload, Map<String, String> attributes) {
    private static final Pattern ATTRIBUTE = Pattern.compile("[a-z0-9]+");
    private static final Set<String> RESERVED =
            Set.of("specversion", "id", "source", "type", "time", "datacontenttype", "data");

    public HermesEvent {
        if (id.isBlank() || topic.isBlank()) {
            throw new IllegalArgumentException("An event needs an id and a topic that are not blank");
        }
        Objects.requireNonNull(payload, "An event needs a payload");
        attributes = Map.copyOf(attributes);
        for (String name : attributes.keySet()) {
            if (!ATTRIBUTE.matcher(name).matches() || RESERVED.contains(name)) {
                throw new IllegalArgumentException("The attribute name '" + name
                        + "' is not allowed: use a-z and 0-9, and none of the names that the SDK sets itself");
            }
        }
    }

    /** Makes an event with a new id: a UUID of version 7, which Hermes stores faster than a wholly random one. */
    public static HermesEvent of(String topic, Object payload) {
        UUID random = UUID.randomUUID();
        long high = (System.currentTimeMillis() << 16) | 0x7000 | (random.getMostSignificantBits() & 0xfff);
        return new HermesEvent(new UUID(high, random.getLeastSignificantBits()).toString(), topic, payload, Map.of());
    }

    public HermesEvent withId(String newId) {
        return new HermesEvent(newId, topic, payload, attributes);
    }

    /** Sets the event's key, by which routes order and brokers partition. */
    public HermesEvent withKey(String key) {
        return withAttribute("partitionkey", key);
    }

    public HermesEvent withAttribute(String name, String value) {
        Map<String, String> more = new HashMap<>(attributes);
        more.put(name, value);
        return new HermesEvent(id, topic, payload, more);
    }

    /** Continues a received event's trace and hop count, so that Hermes can stop a loop through this application. */
    public HermesEvent causedBy(Delivery<?> cause) {
        String trace = cause.headers().get("traceparent");
        HermesEvent next = withAttribute("hermeshops", cause.headers().getOrDefault("hermes-hops", "1"));
        return trace == null ? next : next.withAttribute("traceparent", trace);
    }
}
