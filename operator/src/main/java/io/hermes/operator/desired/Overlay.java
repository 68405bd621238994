package io.hermes.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Merges a user's pod template over the generated one. Objects merge by field. Lists of named things, such as
 * containers and volumes, merge by name. Anything else is replaced. {@code $patch: delete} removes a field or a named
 * thing, as in Kubernetes' own patches.
 */
final class Overlay {
    private Overlay() {}

    static JsonNode merge(JsonNode base, JsonNode overlay) {
        if (overlay instanceof ObjectNode written) {
            ObjectNode merged = base instanceof ObjectNode fields ? fields.deepCopy() : written.objectNode();
            for (var field : overlay.properties()) {
                if (deletes(field.getValue())) {
                    merged.remove(field.getKey());
                } else {
                    merged.set(field.getKey(), merge(base.path(field.getKey()), field.getValue()));
                }
            }
            return merged;
        }
        if (base instanceof ArrayNode items
                && overlay.isArray()
                && items.path(0).has("name")) {
            return mergeByName(items, overlay);
        }
        return overlay;
    }

    private static boolean deletes(JsonNode overlay) {
        return overlay.path("$patch").asText().equals("delete");
    }

    private static ArrayNode mergeByName(ArrayNode base, JsonNode overlay) {
        ArrayNode merged = base.deepCopy();
        for (JsonNode item : overlay) {
            int index = merged.valueStream()
                    .map(other -> other.path("name"))
                    .toList()
                    .indexOf(item.path("name"));
            if (deletes(item)) {
                merged.remove(index);
            } else if (index < 0) {
                merged.add(item);
            } else {
                merged.set(index, merge(merged.get(index), item));
            }
        }
        return merged;
    }
}
