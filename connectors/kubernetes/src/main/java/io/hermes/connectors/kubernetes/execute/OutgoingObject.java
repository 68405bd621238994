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

    /** The pods of a Job and of a Workflow do not inherit its annotations. Tekton's do. */
    OutgoingObject annotatedWithItsPods(Map<String, String> annotations) {
        OutgoingObject object = annotated(annotations);
        KnownKind known = KnownKind.of(apiVersion(), kind()).orElse(null);
        if (known == KnownKind.JOB) {
            return object.with(List.of("spec", "template", "metadata", "annotations"), annotations);
        }
        return known == KnownKind.WORKFLOW
                ? object.with(List.of("spec", "podMetadata", "annotations"), annotations)
                : object;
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
