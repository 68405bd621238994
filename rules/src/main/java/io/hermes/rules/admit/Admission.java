package io.hermes.rules.admit;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesCollector;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Specs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The resources of one runtime that are in force after a change, and what became of each that was proposed. An
 * invalid edit leaves the last good version in force, and the order in which resources arrive does not matter.
 */
public record Admission(Resources inForce, Map<ResourceId, Verdict> verdicts) {

    /** Judges resources that have passed their schema. {@code previous} is an earlier result's {@code inForce}. */
    public static Admission admit(Resources previous, Resources proposed) {
        return new Admitter(previous, proposed.namespaces()).admit(proposed.all(), Map.of());
    }

    /**
     * Judges what was read from files. While a file cannot be read nothing is taken out of force, since it may be
     * written there.
     */
    public static Admission admit(Resources previous, Manifests proposed) {
        Map<ResourceId, CustomResource<?, ?>> resources = new LinkedHashMap<>();
        Map<ResourceId, List<Problem>> refused = new LinkedHashMap<>();
        Map<String, List<Problem>> found = proposed.findings().stream()
                .collect(Collectors.groupingBy(
                        Finding::resource,
                        Collectors.mapping(
                                finding -> new Problem(finding.field(), finding.message()), Collectors.toList())));
        for (Manifest manifest : proposed.manifests()) {
            List<Problem> problems = found.getOrDefault(manifest.id().toString(), List.of());
            if (manifest.resource().isEmpty() || !problems.isEmpty()) {
                refused.put(manifest.id(), problems);
            } else if (resources.putIfAbsent(manifest.id(), manifest.resource().get()) != null) {
                refused.put(
                        manifest.id(),
                        List.of(new Problem("metadata.name", "this name is used in two namespaces; keep one")));
            }
        }
        if (found.containsKey("")) {
            previous.all().forEach(resource -> resources.putIfAbsent(ResourceId.of(resource), resource));
        }
        resources.keySet().removeAll(refused.keySet());
        return new Admitter(previous, Namespaces.OWN_ONLY).admit(resources.values(), refused);
    }

    /** The path that a webhook collector serves. */
    public static Optional<String> path(HermesCollector collector) {
        return Admitter.path(collector.getMetadata().getName(), Specs.tree(collector.getSpec()));
    }
}
