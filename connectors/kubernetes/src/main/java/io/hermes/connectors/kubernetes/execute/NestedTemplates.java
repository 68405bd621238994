package io.hermes.connectors.kubernetes.execute;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts of an object from which controllers make other objects. It goes by their shape, so that it finds them in
 * any kind, and in a patch that holds only a piece of one.
 */
final class NestedTemplates {
    private static final Pattern TEMPLATE_NAME = Pattern.compile("template|.*Templates?");
    private static final Set<String> TEMPLATE_FIELDS = Set.of("apiVersion", "kind", "metadata", "spec");
    private static final String CLAIMS = "volumeClaimTemplates";

    private NestedTemplates() {}

    /** Annotates each template. A StatefulSet's claims cannot be changed, so only a new object's are annotated. */
    static Map<String, @Nullable Object> annotated(
            Map<String, @Nullable Object> object, Map<String, String> annotations, boolean isNew) {
        Map<String, @Nullable Object> copy = ObjectFields.copy(object);
        copy.replaceAll(
                (name, value) -> name.equals(CLAIMS) && !isNew ? value : annotated(name, value, annotations, isNew));
        return copy;
    }

    private static @Nullable Object annotated(
            String name, @Nullable Object value, Map<String, String> annotations, boolean isNew) {
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> annotated(name, item, annotations, isNew))
                    .toList();
        } else if (value instanceof Map<?, ?>) {
            var inner = new OutgoingObject(annotated(ObjectFields.copy(value), annotations, isNew));
            return (isTemplate(name, inner.fields()) ? inner.annotated(annotations) : inner).fields();
        }
        return value;
    }

    private static boolean isTemplate(String name, Map<String, @Nullable Object> fields) {
        boolean namedSo = TEMPLATE_NAME.matcher(name).matches()
                && (fields.get("spec") instanceof Map || fields.get("metadata") instanceof Map);
        return TEMPLATE_FIELDS.containsAll(fields.keySet())
                && (namedSo || !ObjectFields.list(fields, "spec", "containers").isEmpty());
    }

    static boolean isOfArgo(OutgoingObject object) {
        return object.apiVersion().startsWith("argoproj.io/") && object.kind().contains("Workflow");
    }

    /** Argo has fields of its own for the annotations of workflows and pods. Tekton's pods inherit those of their run. */
    static List<List<String>> ofArgo(OutgoingObject object) {
        if (!isOfArgo(object) || !object.fields().containsKey("spec")) {
            return List.of();
        }
        List<String> pods = List.of("spec", "podMetadata", "annotations");
        List<String> workflows = List.of("spec", "workflowMetadata", "annotations");
        return switch (object.kind()) {
            case "Workflow" -> List.of(pods);
            case "WorkflowTemplate", "ClusterWorkflowTemplate" -> List.of(pods, workflows);
            case "CronWorkflow" -> List.of(List.of("spec", "workflowSpec", "podMetadata", "annotations"), workflows);
            default -> List.of();
        };
    }
}
