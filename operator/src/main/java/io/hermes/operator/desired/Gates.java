package io.hermes.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.runtime.RuntimeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Which of the fields that amount to the right to create pods a HermesRuntime may set. */
public record Gates(boolean image, boolean podTemplate, boolean allowScripts) {
    static final String DROPPED = "hermes.io/dropped";

    /** Lists the fields that a spec sets although their gates are closed. */
    public List<String> violatedBy(RuntimeSpec spec) {
        List<String> fields = new ArrayList<>();
        if (spec.image() != null && !image) {
            fields.add("image");
        }
        if (spec.podTemplate() != null && !podTemplate) {
            fields.add("podTemplate");
        }
        if (spec.allowScripts() && !allowScripts) {
            fields.add("allowScripts");
        }
        return fields;
    }

    /** Drops those fields, so that closing a gate also reaches a version that was accepted while it was open. */
    public HermesRuntime enforcedOn(HermesRuntime runtime) {
        List<String> violated = violatedBy(runtime.getSpec());
        if (violated.isEmpty()) {
            return runtime;
        }
        Set<String> dropped = new TreeSet<>(droppedFrom(runtime));
        dropped.addAll(violated);
        ObjectNode tree = Trees.of(runtime);
        tree.withObjectProperty("spec").remove(violated);
        tree.withObject("/metadata/annotations").put(DROPPED, String.join(",", dropped));
        return Trees.as(tree, HermesRuntime.class);
    }

    /** Lists the fields that a version in force has lost in that way. */
    public static List<String> droppedFrom(HasMetadata version) {
        String fields = version.getMetadata().getAnnotations().get(DROPPED);
        return fields == null ? List.of() : List.of(fields.split(",", -1));
    }
}
