package io.hermes.connectors.kubernetes.watch;

import io.hermes.connectors.kubernetes.Annotations;
import io.hermes.crds.collector.KubernetesCollector.Watch;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.MadeFrom;
import io.hermes.runtime.store.Remembered;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One version of an object, without the parts that Hermes must not keep. Nothing else of it is evaluated or stored. */
record WatchedObject(Map<String, @Nullable Object> fields) {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
    private static final Set<String> OF_A_SECRET = Set.of("apiVersion", "kind", "metadata", "type", "immutable");
    private static final Set<String> IDENTITY = Set.of("name", "namespace", "uid", "resourceVersion");

    /** Takes an object from the API server, whose lists leave out each one's kind. */
    static WatchedObject of(Watch watch, @Nullable Object json) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("apiVersion", watch.apiVersion());
        fields.put("kind", watch.kind());
        copy(json).forEach(fields::putIfAbsent);

        Map<String, @Nullable Object> metadata = copy(fields.get("metadata"));
        Map<String, @Nullable Object> annotations = copy(metadata.get("annotations"));
        metadata.remove("managedFields");
        // It is a second copy of the object, in which no redact path could hide a field.
        annotations.remove(LAST_APPLIED);
        if (watch.apiVersion().equals("v1") && watch.kind().equals("Secret")) {
            fields.keySet().retainAll(OF_A_SECRET);
            // Other tools keep such a copy too, each under a name of its own.
            annotations.clear();
        }
        metadata.compute("annotations", (name, all) -> annotations.isEmpty() ? null : annotations);
        fields.put("metadata", metadata);
        return new WatchedObject(fields);
    }

    /** After an erasure, only its identity is left. */
    static WatchedObject of(Remembered remembered) {
        byte[] content = remembered.content();
        return new WatchedObject(
                copy(Json.read(content != null ? content : remembered.outline().getBytes(StandardCharsets.UTF_8))));
    }

    Remembered remembered() {
        Map<String, @Nullable Object> outline = copy(fields);
        Map<String, @Nullable Object> identity = copy(fields.get("metadata"));
        identity.keySet().retainAll(IDENTITY);
        outline.keySet().retainAll(Set.of("apiVersion", "kind"));
        outline.put("metadata", identity);
        return new Remembered(key(), Json.text(outline), Json.write(fields), madeFrom());
    }

    /** By name and not by uid, so that an object that was made anew meets the one that it replaces. */
    String key() {
        return Remembered.keyOf(fields.get("apiVersion") + " " + fields.get("kind") + " " + name());
    }

    /** As {@code namespace/name}, or the name alone for a kind without namespaces. */
    String name() {
        return metadata("namespace").isEmpty() ? metadata("name") : metadata("namespace") + "/" + metadata("name");
    }

    String uid() {
        return metadata("uid");
    }

    String version() {
        return metadata("resourceVersion");
    }

    /** Empty if it has none of this name. */
    String annotation(String name) {
        return text(copy(fields.get("metadata")).get("annotations"), name);
    }

    @Nullable
    MadeFrom madeFrom() {
        return MadeFrom.parse(annotation(Annotations.MADE_FROM)).orElse(null);
    }

    boolean isOlderThan(Instant time) {
        String created = metadata("creationTimestamp");
        return created.isEmpty() || Instant.parse(created).isBefore(time);
    }

    private String metadata(String field) {
        return text(fields.get("metadata"), field);
    }

    /** A field of a JSON object, or empty. */
    static String text(@Nullable Object json, String field) {
        return json instanceof Map<?, ?> map && map.get(field) instanceof String text ? text : "";
    }

    static Map<String, @Nullable Object> copy(@Nullable Object json) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> map) {
            map.forEach((name, value) -> fields.put(String.valueOf(name), value));
        }
        return fields;
    }
}
