package io.hermes.connectors.kubernetes.execute;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** Who reads an object's text as a template of its own, beside Kubernetes itself. */
enum Dialect {
    /** A Pod, or a kind of Kubernetes's own that makes pods. */
    WORKLOAD(""),
    ARGO("{{"),
    TEKTON("$("),
    OTHER("");

    private static final Set<String> OF_ARGO =
            Set.of("Workflow", "CronWorkflow", "WorkflowTemplate", "ClusterWorkflowTemplate");
    private static final Set<String> OF_CORE = Set.of("Pod", "PodTemplate", "ReplicationController");

    /** What begins one of its references, or empty. Neither controller has a way to escape it. */
    final String opening;

    Dialect(String opening) {
        this.opening = opening;
    }

    static Dialect of(String apiVersion, String kind) {
        if (apiVersion.startsWith("argoproj.io/") && OF_ARGO.contains(kind)) {
            return ARGO;
        } else if (apiVersion.startsWith("tekton.dev/")) {
            return TEKTON;
        }
        boolean makesPods = apiVersion.startsWith("batch/")
                || apiVersion.startsWith("apps/")
                || (apiVersion.equals("v1") && OF_CORE.contains(kind));
        return makesPods ? WORKLOAD : OTHER;
    }

    static Dialect of(JsonNode object) {
        return of(object.path("apiVersion").asText(), object.path("kind").asText());
    }

    boolean hasParameters() {
        return !opening.isEmpty();
    }
}
