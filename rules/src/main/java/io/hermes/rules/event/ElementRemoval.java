package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes elements out of the message that they were split from, and leaves the rest for their siblings. */
public final class ElementRemoval {
    private final Set<ByteBuffer> wanted = new HashSet<>();
    private final Set<ByteBuffer> found = new HashSet<>();

    private ElementRemoval(List<byte[]> elements) {
        elements.forEach(element -> wanted.add(ByteBuffer.wrap(element)));
    }

    /**
     * The message as JSON, with null in place of each element, so that the others keep their positions. Of an element
     * that the split computed, nobody can say where it stands. Then all goes that it may have come from.
     *
     * @param elements as {@link Json#write} wrote them
     */
    public static Body without(Body message, List<byte[]> elements) {
        var removal = new ElementRemoval(elements);
        Object rest = removal.withoutElements(message.payload(), false);
        List<byte[]> computed = elements.stream()
                .filter(element -> !removal.found.contains(ByteBuffer.wrap(element)))
                .toList();
        if (computed.isEmpty()) {
            return Body.json(rest);
        }
        Set<String> parts = new HashSet<>();
        computed.forEach(element -> collectParts(Body.of(element, Body.JSON).payload(), parts));
        return Body.json(withoutSources(withoutEmbeddedJson(rest), parts));
    }

    /** The message without this element and all its siblings: its lists are empty, and so is whatever else held it. */
    public static Body withoutSiblings(Body message, Body element) {
        Set<String> parts = new HashSet<>();
        collectParts(element.payload(), parts);
        var removal = new ElementRemoval(List.of(Json.write(element.payload())));
        var unused = removal.withoutElements(message.payload(), false);
        Object whole = removal.found.isEmpty() ? withoutEmbeddedJson(message.payload()) : message.payload();
        return Body.json(
                whole instanceof Map<?, ?> fields ? withoutHolders(fields, element.payload(), parts) : Map.of());
    }

    private static @Nullable Object withoutHolders(
            @Nullable Object value, @Nullable Object element, Set<String> parts) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> rest = new LinkedHashMap<>();
            boolean holdsIt = fields.entrySet().stream()
                    .anyMatch(field -> Objects.equals(field.getValue(), element)
                            || parts.contains(String.valueOf(field.getKey())));
            if (!holdsIt) {
                fields.forEach((name, field) -> rest.put(name, withoutHolders(field, element, parts)));
            }
            return rest;
        }
        if (value instanceof String text && element instanceof String piece && text.contains(piece)) {
            return null;
        }
        return value instanceof List ? List.of() : value;
    }

    /** A plain value counts only in a list, or an element 1 would take every 1 in the message with it. */
    private @Nullable Object withoutElements(@Nullable Object value, boolean inList) {
        if (inList || value instanceof Map || value instanceof List) {
            ByteBuffer json = ByteBuffer.wrap(Json.write(value));
            if (wanted.contains(json)) {
                found.add(json);
                return null;
            }
        }
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> rest = new LinkedHashMap<>();
            fields.forEach((name, field) -> rest.put(name, withoutElements(field, false)));
            return rest;
        }
        if (value instanceof List<?> members) {
            List<@Nullable Object> rest = new ArrayList<>(members.size());
            members.forEach(member -> rest.add(withoutElements(member, true)));
            return rest;
        }
        return value;
    }

    /** A split can decode its elements from a string, which may spell them in any way. */
    private static @Nullable Object withoutEmbeddedJson(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> rest = new LinkedHashMap<>();
            fields.forEach((name, field) -> rest.put(name, withoutEmbeddedJson(field)));
            return rest;
        }
        if (!(value instanceof String text)) {
            return value;
        }
        BaseEncoding base64 = BaseEncoding.base64();
        Object parsed = Response.parse(base64.canDecode(text) ? base64.decode(text) : text.getBytes(UTF_8));
        return parsed instanceof Map || parsed instanceof List ? null : text;
    }

    private static void collectParts(@Nullable Object value, Set<String> parts) {
        if (value instanceof Map<?, ?> fields) {
            fields.values().forEach(field -> collectParts(field, parts));
        } else if (value instanceof List<?> members) {
            members.forEach(member -> collectParts(member, parts));
        } else if (value instanceof String text && !text.isEmpty()) {
            parts.add(text);
        }
    }

    /** Elements are computed from the members of a list, from the fields of an object, or from the pieces of a text. */
    private static @Nullable Object withoutSources(@Nullable Object value, Set<String> parts) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> rest = new LinkedHashMap<>();
            fields.forEach((name, field) -> {
                if (!parts.contains(String.valueOf(name))) {
                    rest.put(name, withoutSources(field, parts));
                }
            });
            return rest;
        }
        if (value instanceof String text) {
            return parts.stream().anyMatch(part -> !text.equals(part) && text.contains(part)) ? null : text;
        }
        return value instanceof List ? List.of() : value;
    }
}
