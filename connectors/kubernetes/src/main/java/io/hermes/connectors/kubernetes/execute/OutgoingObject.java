package io.hermes.connectors.kubernetes.execute;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object as it is sent. */
record OutgoingObject(Map<String, @Nullable Object> fields) {
    /** The label that tells an object of this attempt from another of the same name. */
    static final String RUN = "hermes.io/run";

    static final String EVENT = "hermes.io/event";

    String apiVersion() {
        return ObjectFields.text(fields, "apiVersion");
    }

    String kind() {
        return ObjectFields.text(fields, "kind");
    }

    String name() {
        return ObjectFields.text(fields, "metadata", "name");
    }

    /** Empty unless it states one. */
    String namespace() {
        return ObjectFields.text(fields, "metadata", "namespace");
    }

    OutgoingObject named(String name) {
        return withMetadata(metadata -> {
            metadata.remove("generateName");
            metadata.put("name", name);
        });
    }

    /** With what leads back to its event. Names of routes can be too long for labels. */
    OutgoingObject madeFor(UUID event, String route, String action, String id) {
        return withMetadata(metadata -> {
            Map<String, @Nullable Object> labels = ObjectFields.copy(metadata.get("labels"));
            labels.put(EVENT, event.toString());
            labels.put(RUN, id);
            metadata.put("labels", labels);
            Map<String, @Nullable Object> annotations = ObjectFields.copy(metadata.get("annotations"));
            annotations.put("hermes.io/route", route);
            annotations.put("hermes.io/action", action);
            metadata.put("annotations", annotations);
        });
    }

    private OutgoingObject withMetadata(Consumer<Map<String, @Nullable Object>> edit) {
        Map<String, @Nullable Object> metadata = ObjectFields.copy(fields.get("metadata"));
        edit.accept(metadata);
        Map<String, @Nullable Object> edited = new LinkedHashMap<>(fields);
        edited.put("metadata", metadata);
        return new OutgoingObject(edited);
    }
}
