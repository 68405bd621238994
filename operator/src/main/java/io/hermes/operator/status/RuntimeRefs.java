package io.hermes.operator.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;
import io.hermes.crds.ResourceStatus;
import io.hermes.crds.RuntimeRef;
import io.hermes.crds.report.Trouble;
import io.javaoperatorsdk.operator.processing.event.ResourceID;

/** Follows the {@code runtimeRef} of a collector, route or executor. */
public final class RuntimeRefs {
    private RuntimeRefs() {}

    public static ResourceID of(CustomResource<?, ?> member) {
        RuntimeRef ref = ((Attached) member.getSpec()).runtimeRef();
        return new ResourceID(
                ref.name(),
                requireNonNullElse(ref.namespace(), member.getMetadata().getNamespace()));
    }

    /** The generation that the member's status calls in force, in whichever runtime; or 0. */
    public static long servingGeneration(CustomResource<?, ?> member) {
        return member.getStatus() instanceof ResourceStatus status
                ? requireNonNullElse(status.servingGeneration(), 0L)
                : 0;
    }

    static Trouble notFound(CustomResource<?, ?> member, boolean watched) {
        ResourceID runtime = of(member);
        String namespace = runtime.getNamespace().orElseThrow();
        if (!watched) {
            return Reason.RuntimeNotFound.because("spec.runtimeRef: the operator does not watch a namespace "
                    + namespace + ". Name another, or add it to the chart's watchNamespaces.");
        }
        return Reason.RuntimeNotFound.because(
                "spec.runtimeRef: there is no HermesRuntime %s in %s. Create it, or name another."
                        .formatted(
                                runtime.getName(),
                                namespace.equals(member.getMetadata().getNamespace())
                                        ? "this namespace"
                                        : "the namespace " + namespace));
    }
}
