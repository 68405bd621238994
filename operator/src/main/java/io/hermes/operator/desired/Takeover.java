package io.hermes.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/**
 * Release 0.1.0 wrote its objects by update. The API server counts their fields as another manager's, and an apply
 * that leaves one out would never remove it. So they are first handed to the manager that applies.
 */
public final class Takeover {
    public static final String MANAGER = "hermes";

    private static final String UPDATER = "fabric8-kubernetes-client";
    private static final String UPDATERS_MARK = "hermes.io/spec";

    private Takeover() {}

    /** Other programs go by the library's name too, so it counts only until an apply, or again after a rollback. */
    static boolean isDue(JsonNode actual) {
        JsonNode annotations = actual.at("/metadata/annotations");
        return (!annotations.has(Drift.APPLIED) || annotations.has(UPDATERS_MARK))
                && actual.at("/metadata/managedFields").valueStream().anyMatch(entry -> is(entry, UPDATER, "Update"));
    }

    /** The merge patch that does so, where one is due. It fails if the object has changed meanwhile. */
    public static Optional<JsonNode> patch(JsonNode actual) {
        if (!isDue(actual)) {
            return Optional.empty();
        }
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        ArrayNode entries = patch.withObjectProperty("metadata")
                .put("resourceVersion", actual.at("/metadata/resourceVersion").asText())
                .putArray("managedFields");
        JsonNode own = patch.objectNode();
        for (JsonNode entry : actual.at("/metadata/managedFields")) {
            if (is(entry, UPDATER, "Update") || is(entry, MANAGER, "Apply")) {
                own = Overlay.merge(own, entry);
            } else {
                entries.add(entry);
            }
        }
        entries.add(((ObjectNode) own).put("manager", MANAGER).put("operation", "Apply"));
        return Optional.of(patch);
    }

    private static boolean is(JsonNode entry, String manager, String operation) {
        return entry.path("manager").asText().equals(manager)
                && entry.path("operation").asText().equals(operation)
                && !entry.has("subresource");
    }
}
