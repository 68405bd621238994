package io.hermes.connectors.kubernetes.execute;

import java.util.List;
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
        return new OutgoingObject(edited(fields, List.of("metadata"), metadata -> {
            metadata.remove("generateName");
            metadata.put("name", name);
        }));
    }

    /** With what leads back to its event. Names of routes can be too long for labels. */
    OutgoingObject madeFor(UUID event, String route, String action, String id) {
        return with(List.of("metadata", "labels"), Map.of(EVENT, event.toString(), RUN, id))
                .annotated(Map.of("hermes.io/route", route, "hermes.io/action", action));
    }

    OutgoingObject annotated(Map<String, String> annotations) {
        return with(List.of("metadata", "annotations"), annotations);
    }

    /** Also annotates what controllers make of it, such as its pods, which do not inherit its annotations. */
    OutgoingObject annotatedThroughout(Map<String, String> annotations, boolean isNew) {
        if (annotations.isEmpty()) {
            return this;
        }
        var object = new OutgoingObject(NestedTemplates.annotated(fields, annotations, isNew)).annotated(annotations);
        for (List<String> path : NestedTemplates.ofArgo(this)) {
            object = object.with(path, annotations);
        }
        return object;
    }

    /** Whether its templates are known to take annotations. A custom resource's schema may leave them out. */
    boolean hasKnownSchema() {
        return !apiVersion().contains(".") || NestedTemplates.isOfArgo(this);
    }

    private OutgoingObject with(List<String> path, Map<String, ?> entries) {
        return entries.isEmpty() ? this : new OutgoingObject(edited(fields, path, map -> map.putAll(entries)));
    }

    private static Map<String, @Nullable Object> edited(
            @Nullable Object json, List<String> path, Consumer<Map<String, @Nullable Object>> edit) {
        Map<String, @Nullable Object> copy = ObjectFields.copy(json);
        if (path.isEmpty()) {
            edit.accept(copy);
        } else {
            copy.put(path.get(0), edited(copy.get(path.get(0)), path.subList(1, path.size()), edit));
        }
        return copy;
    }
}
