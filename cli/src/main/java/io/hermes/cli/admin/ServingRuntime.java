package io.hermes.cli.admin;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.cli.terminal.CommandException;
import io.hermes.crds.Attached;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A runtime that serves a namespace: one of its own, or another's that its resources attach to. */
record ServingRuntime(String namespace, String name) {
    /** The runtimes of other namespaces that these resources name. */
    static List<ServingRuntime> namedBy(
            Collection<? extends CustomResource<? extends Attached, ?>> resources, String namespace) {
        return resources.stream()
                .map(resource -> resource.getSpec().runtimeRef())
                .filter(Objects::nonNull)
                .map(ref -> new ServingRuntime(Objects.requireNonNullElse(ref.namespace(), namespace), ref.name()))
                .filter(runtime -> !runtime.namespace().equals(namespace))
                .distinct()
                .toList();
    }

    /** The named one, or else the only one, or else the one called {@code default}. The namespace's own come first. */
    static ServingRuntime choose(List<ServingRuntime> found, @Nullable String named, String namespace) {
        if (found.isEmpty()) {
            throw CommandException.failure(
                    "the namespace " + namespace
                            + " has no Hermes pods, and no resource that attaches to a shared runtime; kubectl get hermesruntimes -A shows where they are");
        }
        String wanted = named != null ? named : found.size() == 1 ? found.get(0).toString() : "default";
        List<ServingRuntime> fitting = found.stream()
                .filter(each -> each.name().equals(wanted) || each.toString().equals(wanted))
                .toList();
        return fitting.stream()
                .filter(each -> fitting.size() == 1 || each.namespace().equals(namespace))
                .findFirst()
                .orElseThrow(() -> CommandException.wrongCall(
                        "choose a runtime of the namespace " + namespace + " with --runtime: "
                                + found.stream()
                                        .map(each -> each.namespace().equals(namespace) ? each.name() : each.toString())
                                        .sorted()
                                        .collect(Collectors.joining(", "))));
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
