package io.hermes.rules.event;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochRandomGenerator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event as it is stored and routed. Its identity is collector, source, id and type.
 *
 * @param key empty if it has none
 * @param receivedAt in whole milliseconds
 * @param envelope the whole message, if {@code split} took this event from one
 * @param hops how many times it and its ancestors have passed through Hermes before
 * @param redact the paths in it that people may not see
 * @param earlier the other members, oldest first, where this event runs the actions of a group
 */
public record Event(
        String id,
        String type,
        String collector,
        String source,
        String key,
        int priority,
        Instant receivedAt,
        Map<String, String> headers,
        Map<String, String> query,
        Body body,
        @Nullable Body envelope,
        @Nullable String parentId,
        int hops,
        List<String> redact,
        List<Event> earlier) {
    public static final String HOPS_HEADER = "hermes-hops";
    /** Marks an event that was stored beside an earlier one with its collector, source and id. */
    public static final String SHARED_ID_HEADER = "hermes-shared-id";

    /** The method and the path of a webhook's request. Headers hold them, so that a row needs no further column. */
    public static final String METHOD_HEADER = "hermes-method";

    public static final String PATH_HEADER = "hermes-path";

    public static final int MAX_HOPS = 16;

    /** The most UTF-8 bytes in an id, type, source or key, so that together they fit a database index. */
    public static final int MAX_NAME_BYTES = 512;

    private static final TimeBasedEpochRandomGenerator IDS = Generators.timeBasedEpochRandomGenerator();

    /** An id for an event that brings none. It starts with the time, which the store's index likes. */
    public static String newId(Instant receivedAt) {
        return IDS.construct(receivedAt.toEpochMilli()).toString();
    }

    /** An event that stands for no others. */
    public Event(
            String id,
            String type,
            String collector,
            String source,
            String key,
            int priority,
            Instant receivedAt,
            Map<String, String> headers,
            Map<String, String> query,
            Body body,
            @Nullable Body envelope,
            @Nullable String parentId,
            int hops,
            List<String> redact) {
        this(
                id,
                type,
                collector,
                source,
                key,
                priority,
                receivedAt,
                headers,
                query,
                body,
                envelope,
                parentId,
                hops,
                redact,
                List.of());
    }

    /** An event in which nothing is hidden. */
    public Event(
            String id,
            String type,
            String collector,
            String source,
            String key,
            int priority,
            Instant receivedAt,
            Map<String, String> headers,
            Map<String, String> query,
            Body body,
            @Nullable Body envelope,
            @Nullable String parentId,
            int hops) {
        this(
                id,
                type,
                collector,
                source,
                key,
                priority,
                receivedAt,
                headers,
                query,
                body,
                envelope,
                parentId,
                hops,
                List.of());
    }

    public Event withParent(@Nullable String parentId, int hops) {
        return new Event(
                id,
                type,
                collector,
                source,
                key,
                priority,
                receivedAt,
                headers,
                query,
                body,
                envelope,
                parentId,
                hops,
                redact,
                earlier);
    }

    public Event withContent(
            Map<String, String> headers, Map<String, String> query, Body body, @Nullable Body envelope) {
        return new Event(
                id,
                type,
                collector,
                source,
                key,
                priority,
                receivedAt,
                headers,
                query,
                body,
                envelope,
                parentId,
                hops,
                redact,
                earlier);
    }

    public Event redacting(List<String> paths) {
        return paths.equals(redact)
                ? this
                : new Event(
                        id,
                        type,
                        collector,
                        source,
                        key,
                        priority,
                        receivedAt,
                        headers,
                        query,
                        body,
                        envelope,
                        parentId,
                        hops,
                        paths,
                        earlier);
    }

    /** The same as the last member of a group. */
    public Event after(List<Event> members) {
        return new Event(
                id,
                type,
                collector,
                source,
                key,
                priority,
                receivedAt,
                headers,
                query,
                body,
                envelope,
                parentId,
                hops,
                redact,
                members);
    }
}
