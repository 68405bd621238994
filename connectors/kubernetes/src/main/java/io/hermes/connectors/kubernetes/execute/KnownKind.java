package io.hermes.connectors.kubernetes.execute;

import static io.hermes.connectors.kubernetes.execute.ObjectFields.at;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.list;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.number;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.text;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds whose end Hermes can tell by itself. */
enum KnownKind {
    JOB("batch", "Job", "job-name"),
    POD("", "Pod", ""),
    WORKFLOW("argoproj.io", "Workflow", "workflows.argoproj.io/workflow"),
    PIPELINE_RUN("tekton.dev", "PipelineRun", "tekton.dev/pipelineRun"),
    TASK_RUN("tekton.dev", "TaskRun", "tekton.dev/taskRun");

    private final String group;
    private final String kind;
    private final String podLabel;

    KnownKind(String group, String kind, String podLabel) {
        this.group = group;
        this.kind = kind;
        this.podLabel = podLabel;
    }

    static Optional<KnownKind> of(String apiVersion, String kind) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        return Stream.of(values())
                .filter(known -> known.group.equals(group) && known.kind.equals(kind))
                .findFirst();
    }

    /** The query that finds the pods of the object with this name. */
    String podsOf(String name) {
        return this == POD ? "fieldSelector=metadata.name%3D" + name : "labelSelector=" + podLabel + "%3D" + name;
    }

    Standing standing(@Nullable Object object) {
        Object status = at(object, "status");
        return switch (this) {
            case JOB -> ofJob(status);
            case POD, WORKFLOW -> ofPhase(status);
            case PIPELINE_RUN, TASK_RUN -> ofTektonRun(condition(status, "Succeeded"));
        };
    }

    private Standing ofJob(@Nullable Object status) {
        if (holds(condition(status, "Complete"))) {
            return Standing.SUCCEEDED;
        } else if (holds(condition(status, "Failed"))) {
            return failed(condition(status, "Failed"));
        } else if (holds(condition(status, "Suspended"))) {
            return Standing.running("Suspended");
        }
        return number(status, "ready") + number(status, "succeeded") + number(status, "failed") > 0
                ? Standing.RUNNING
                : Standing.PENDING;
    }

    private Standing ofPhase(@Nullable Object status) {
        return switch (text(status, "phase")) {
            case "Succeeded" -> Standing.SUCCEEDED;
            case "Failed", "Error" -> failed(status);
            case "Running" -> Standing.RUNNING;
            default -> Standing.PENDING;
        };
    }

    private Standing ofTektonRun(@Nullable Object succeeded) {
        return switch (text(succeeded, "status")) {
            case "True" -> Standing.SUCCEEDED;
            case "False" -> failed(succeeded);
            default ->
                succeeded == null || text(succeeded, "reason").endsWith("Pending")
                        ? Standing.PENDING
                        : Standing.RUNNING;
        };
    }

    private Standing failed(@Nullable Object said) {
        return Standing.failed(text(said, "reason"), kind + "Failed", text(said, "message"));
    }

    private static @Nullable Object condition(@Nullable Object status, String type) {
        return list(status, "conditions").stream()
                .filter(each -> text(each, "type").equals(type))
                .findFirst()
                .orElse(null);
    }

    private static boolean holds(@Nullable Object condition) {
        return text(condition, "status").equals("True");
    }
}
