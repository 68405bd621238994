package io.hermes.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.stream.IntStream;

/** Tells whether an object in the cluster needs to be applied again, so that an idle operator writes nothing. */
public final class Drift {
    static final String APPLIED = "hermes.io/applied";

    private static final List<String> DATA = List.of("data", "binaryData");

    private Drift() {}

    /** Adds a fingerprint, since looking for what is desired would not show that a field is desired no longer. */
    public static ObjectNode marked(HasMetadata object) {
        ObjectNode desired = Trees.of(object);
        String digest = Trees.digest(desired.deepCopy().remove(DATA));
        desired.withObject("/metadata/annotations").put(APPLIED, digest);
        return desired;
    }

    /** Tells whether all that Hermes sets is in place. Defaults, and what others add, are no drift. */
    public static boolean matches(JsonNode desired, JsonNode actual) {
        return contains(actual, desired) && strayKeys(desired, actual).isEmpty() && !Takeover.isDue(actual);
    }

    /** A merge patch that removes the keys that others put into a ConfigMap or Secret, which pods would load. */
    public static ObjectNode strayKeys(JsonNode desired, JsonNode actual) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        for (String field : DATA) {
            actual.path(field).forEachEntry((key, value) -> {
                if (!desired.path(field).has(key)) {
                    patch.withObjectProperty(field).putNull(key);
                }
            });
        }
        return patch;
    }

    private static boolean contains(JsonNode actual, JsonNode desired) {
        if (desired.isObject()) {
            return desired.propertyStream().allMatch(field -> contains(actual.path(field.getKey()), field.getValue()));
        }
        if (desired.isArray()) {
            return IntStream.range(0, desired.size()).allMatch(i -> contains(actual.path(i), desired.get(i)));
        }
        return desired.asText().equals(actual.asText());
    }
}
