package io.hermes.rules.manifest;

import io.hermes.crds.SecretRef;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the secret references in a spec, wherever they stand. */
public final class SecretRefs {
    private SecretRefs() {}

    /** Tells whether pods mount the Secret of this field directly, so that it needs no label. */
    public static boolean isMountedDirectly(String field) {
        return field.startsWith("spec.database.") || field.startsWith("spec.outbound.");
    }

    /** The distinct references, in the order of the spec's fields. */
    public static List<SecretRef> in(Object spec) {
        return byField(spec).values().stream().distinct().toList();
    }

    /** The references by their field, such as {@code spec.webhook.verify.secretRefs[0]}. */
    public static Map<String, SecretRef> byField(Object spec) {
        Map<String, SecretRef> found = new LinkedHashMap<>();
        collect("spec", spec, found);
        return found;
    }

    private static void collect(String field, @Nullable Object value, Map<String, SecretRef> found) {
        if (value instanceof SecretRef ref) {
            found.put(field, ref);
        } else if (value instanceof List<?> elements) {
            for (int i = 0; i < elements.size(); i++) {
                collect(field + "[" + i + "]", elements.get(i), found);
            }
        } else if (value instanceof Map<?, ?> entries) {
            entries.forEach((name, entry) -> collect(field + "." + name, entry, found));
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    collect(
                            field + "." + component.getName(),
                            component.getAccessor().invoke(value),
                            found);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("cannot read " + component, e);
                }
            }
        }
    }
}
