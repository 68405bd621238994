package io.hermes.connectors.kubernetes.execute;

import io.hermes.rules.event.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads objects that are plain JSON values. What is absent is empty. */
final class ObjectFields {
    private ObjectFields() {}

    static @Nullable Object at(@Nullable Object json, String... path) {
        Object value = json;
        for (String name : path) {
            value = value instanceof Map<?, ?> fields ? fields.get(name) : null;
        }
        return value;
    }

    static String text(@Nullable Object json, String... path) {
        Object value = at(json, path);
        return value == null ? "" : value.toString();
    }

    static long number(@Nullable Object json, String... path) {
        return at(json, path) instanceof Number number ? number.longValue() : 0;
    }

    static List<?> list(@Nullable Object json, String... path) {
        return at(json, path) instanceof List<?> list ? list : List.of();
    }

    static Map<String, @Nullable Object> copy(@Nullable Object json) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> map) {
            map.forEach((name, value) -> fields.put(String.valueOf(name), value));
        }
        return fields;
    }

    /** What later actions read of an object. It leaves out the spec and any data, which may be a Secret's. */
    static byte[] output(@Nullable Object object) {
        Map<String, @Nullable Object> output = new LinkedHashMap<>();
        output.put("name", text(object, "metadata", "name"));
        output.put("namespace", text(object, "metadata", "namespace"));
        output.put("kind", text(object, "kind"));
        output.put("uid", text(object, "metadata", "uid"));
        output.put("status", copy(at(object, "status")));
        return Json.write(output);
    }
}
