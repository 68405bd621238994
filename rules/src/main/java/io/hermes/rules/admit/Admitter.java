package io.hermes.rules.admit;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Judges one runtime's resources, edit after edit. It remembers what its checks found, valid or not, and so checks only
 * the specs that changed, and the routes of a namespace whose executors or collectors did. The result never depends on
 * what it remembers.
 */
public final class Admitter {
    private Map<ResourceId, CheckedSpec> checked = Map.of();
    private final Map<String, Links> links = new HashMap<>();

    /**
     * Judges resources that have passed their schema. {@code previous} is an earlier result's {@code inForce}. The
     * HermesRuntime must be among those proposed for its consent and limits to count.
     */
    public Admission admit(Resources previous, Resources proposed) {
        return run(previous, proposed.all(), proposed.namespaces().labels(), Map.of());
    }

    /**
     * Judges what was read from files. While a file cannot be read nothing is taken out of force, since it may be
     * written there.
     */
    public Admission admit(Resources previous, Manifests proposed) {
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
        Map<String, Map<String, String>> labels = new HashMap<>(proposed.namespaceLabels());
        if (found.containsKey("")) {
            previous.all().forEach(resource -> resources.putIfAbsent(ResourceId.of(resource), resource));
            previous.namespaces().labels().forEach(labels::putIfAbsent);
        }
        resources.keySet().removeAll(refused.keySet());
        return run(previous, resources.values(), labels, refused);
    }

    private synchronized Admission run(
            Resources previous,
            Collection<CustomResource<?, ?>> resources,
            Map<String, Map<String, String>> labels,
            Map<ResourceId, List<Problem>> refused) {
        AdmissionRun run = new AdmissionRun(previous, labels, checked, links);
        Admission admission = run.admit(resources, refused);
        checked = run.checked();
        return admission;
    }
}
