package io.hermes.crds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * In JSON of no fixed type, a field that is null counts as not written. {@code kubectl apply} strips such fields and a
 * server-side apply keeps them, so no other meaning would hold everywhere. Both keep a null in a list.
 */
public final class NullFields {
    private NullFields() {}

    /** Gives a copy without them, at any depth. */
    public static <T extends JsonNode> @Nullable T dropped(@Nullable T json) {
        if (json == null) {
            return null;
        }
        T copy = json.deepCopy();
        drop(copy);
        return copy;
    }

    private static void drop(JsonNode json) {
        if (json instanceof ObjectNode object) {
            object.removeNulls();
        }
        json.forEach(NullFields::drop);
    }
}
