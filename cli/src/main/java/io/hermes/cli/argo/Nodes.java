package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** Builds the JSON of resources. */
final class Nodes {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Nodes() {}

    /** An object of names and values in turn. A value that is null or empty text is left out. */
    static ObjectNode object(@Nullable Object... namesAndValues) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null && !value.equals("")) {
                object.set(String.valueOf(namesAndValues[i]), of(value));
            }
        }
        return object;
    }

    static JsonNode of(Object value) {
        return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
    }

    /** The value, or null where it is what Hermes assumes anyway. */
    static <T> @Nullable T unless(T value, T assumed) {
        return value.equals(assumed) ? null : value;
    }

    static @Nullable ObjectNode unlessEmpty(ObjectNode object) {
        return object.isEmpty() ? null : object;
    }
}
