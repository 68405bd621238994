package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** Sends the object in an action's {@code body.json} to the cluster's API server. */
@ValidationRule(
        value = "self.waitFor == 'Completion' || (!has(self.succeededWhen) && !has(self.failedWhen))",
        message = "succeededWhen and failedWhen need waitFor: Completion")
@ValidationRule(
        value = "self.operation != 'Delete' || (!has(self.succeededWhen) && !has(self.failedWhen))",
        message = "a Delete is complete when its object is gone; remove succeededWhen and failedWhen")
public record KubernetesExecutor(
        @JsonPropertyDescription(
                "The ServiceAccount, in this namespace, whose rights are used. Its owner must consent.")
        @Required
        @Pattern("^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$")
        String serviceAccountName,

        @JsonPropertyDescription(
                "What is done with the object. Apply is a server-side apply, and Patch a JSON merge patch.")
        @Default("Create")
        Operation operation,

        @JsonPropertyDescription(
                "Whether an attempt ends when the API server has accepted the object, or when the object has ended.")
        @Default("Accepted")
        WaitFor waitFor,

        @JsonPropertyDescription(
                "CEL over object that says it has succeeded. Job, Pod, Workflow, PipelineRun and TaskRun need none.")
        @Nullable
        String succeededWhen,

        @JsonPropertyDescription("CEL over object that says it has failed.") @Nullable
        String failedWhen) {

    /** What is done with the object. */
    public enum Operation {
        Create,
        Apply,
        Patch,
        Delete
    }

    /** When an attempt ends. */
    public enum WaitFor {
        Accepted,
        Completion
    }
}
