package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.crds.SecretRef;
import io.hermes.rules.kind.Fields;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.SecretManifest;
import io.hermes.rules.manifest.SecretRefs;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds every mistake in a set of manifests: those an API server refuses, those Hermes refuses, and dangling references. */
public final class Validation {
    private static final Pattern SECRET_REF = Pattern.compile("[sS]ecret(Ref|Refs\\[\\d+]|(Env|Config)\\..*)$");

    private final Manifests manifests;
    private final boolean partial;
    private final List<Finding> findings;
    private final String defaultNamespace;

    private Validation(Manifests manifests, boolean partial) {
        this.manifests = manifests;
        this.partial = partial;
        this.findings = new ArrayList<>(manifests.findings());
        // Charts often name the namespace on some resources and leave it to the release on others.
        List<String> named = manifests.manifests().stream()
                .map(Manifest::namespace)
                .filter(n -> !n.isEmpty())
                .distinct()
                .toList();
        this.defaultNamespace = named.size() == 1 ? named.get(0) : "";
    }

    /**
     * Gives the findings in the order of files and lines.
     *
     * @param partial whether the manifests may refer to resources kept elsewhere, which is then only a warning
     */
    public static List<Finding> of(Manifests manifests, boolean partial) {
        return new Validation(manifests, partial).run();
    }

    private List<Finding> run() {
        Map<String, List<Manifest>> byNamespace = manifests.manifests().stream()
                .collect(Collectors.groupingBy(manifest -> namespace(manifest.namespace())));
        Map<String, Map<String, JsonNode>> runtimes =
                Map.copyOf(Maps.transformValues(byNamespace, all -> specs(all, ResourceId.RUNTIME)));
        byNamespace.forEach((namespace, all) -> checkNamespace(namespace, all, runtimes));
        manifests.manifests().stream()
                .collect(Collectors.groupingBy(
                        manifest -> List.of(namespace(manifest.runtimeNamespace()), manifest.runtime())))
                .values()
                .forEach(this::checkRuntime);
        return findings.stream()
                .distinct()
                .sorted(Comparator.comparing(Finding::file).thenComparingInt(Finding::line))
                .toList();
    }

    private void checkNamespace(String namespace, List<Manifest> all, Map<String, Map<String, JsonNode>> allRuntimes) {
        Map<String, SecretManifest> secrets = new HashMap<>();
        manifests.secretManifests().stream()
                .filter(secret -> namespace(secret.namespace()).equals(namespace))
                .forEach(secret -> secrets.put(secret.name(), secret));
        for (Manifest manifest : all) {
            Map<String, JsonNode> runtimes = allRuntimes.getOrDefault(namespace(manifest.runtimeNamespace()), Map.of());
            report(manifest, SpecChecks.guarded(() -> SpecChecks.of(manifest.id(), manifest.spec())));
            findings.addAll(Warnings.about(manifest));
            checkSecrets(manifest, secrets, !runtimes.isEmpty());
            JsonNode runtime = runtimes.get(manifest.runtime());
            // Without any HermesRuntime, these are files for hermes run, or the platform team keeps the runtime.
            if (runtime == null && !runtimes.isEmpty()) {
                dangling(
                        manifest,
                        List.of(Links.missing(
                                "spec.runtimeRef.name", ResourceId.RUNTIME, manifest.runtime(), runtimes.keySet())));
            } else if (runtime == null) {
                allRuntimes.forEach((home, others) -> {
                    if (!home.isEmpty()
                            && others.getOrDefault(manifest.runtime(), MissingNode.getInstance())
                                    .has("namespaces")) {
                        dangling(
                                manifest,
                                List.of(new Problem(
                                        "spec.runtimeRef",
                                        "the runtime \"" + manifest.runtime() + "\" is in the namespace " + home
                                                + "; write namespace: " + home
                                                + " here, and this resource's own in its metadata")));
                    }
                });
            } else if (manifest.id().name().namespace().isEmpty()
                    && manifest.spec().has("script")
                    && !runtime.path("allowScripts").asBoolean()) {
                report(
                        manifest,
                        List.of(new Problem(
                                "spec.script",
                                "the runtime \"" + manifest.runtime()
                                        + "\" runs no scripts; set its allowScripts: true")));
            }
        }
    }

    private void checkRuntime(List<Manifest> members) {
        boolean shared = members.stream().anyMatch(Manifest::crossesNamespaces);
        // Binding is slow, and only a shared runtime needs it.
        Resources resources = shared ? manifests.with(members).resources() : Resources.NONE;
        Map<ResourceId, Verdict> verdicts =
                shared ? Admission.admit(Resources.NONE, resources).verdicts() : Map.of();
        Sharing sharing = new Sharing(resources);
        Map<String, Links> links = new HashMap<>();
        members.stream()
                .collect(Collectors.groupingBy(manifest -> manifest.id().name().namespace()))
                .forEach((namespace, all) -> links.put(
                        namespace,
                        new Links(
                                namespace,
                                specs(all, ResourceId.EXECUTOR),
                                specs(all, ResourceId.COLLECTOR).keySet(),
                                sharing.sharedWith(namespace),
                                sharing.orderableBy(namespace),
                                shared
                                        ? resources.namespaces()
                                        : new Namespaces(
                                                namespace(members.get(0).runtimeNamespace()),
                                                Set.of(),
                                                Map.of(),
                                                false))));
        var after = new AfterLinks(members.stream()
                .filter(manifest -> manifest.id().kind().equals(ResourceId.ROUTE))
                .collect(Collectors.toMap(
                        manifest -> manifest.id().name(),
                        manifest -> AfterLinks.Link.of(manifest.id().name(), manifest.spec()),
                        (first, again) -> again)));
        var holders = new PathHolders();
        for (Manifest manifest : members) {
            ResourceName name = manifest.id().name();
            Verdict verdict = verdicts.get(manifest.id());
            if (verdict != null && verdict.reason() != Verdict.Reason.Invalid && !verdict.conflicts()) {
                report(manifest, verdict.problems());
            }
            if (manifest.id().kind().equals(ResourceId.ROUTE)) {
                Links own = Objects.requireNonNull(links.get(name.namespace()));
                report(manifest, SpecChecks.guarded(() -> own.refusals(manifest.spec())));
                report(manifest, after.endlessWait(name).stream().toList());
                dangling(manifest, after.dangling(name));
                dangling(
                        manifest,
                        Lists.transform(
                                own.dangling(manifest.spec()),
                                problem -> resources.runtimes().isEmpty() && Links.isNotShared(problem)
                                        ? perhapsElsewhere(problem)
                                        : problem));
            }
            HookPaths.of(name, manifest.spec()).ifPresent(path -> {
                // Only a warning, since it keeps the path if it was there before the namespace.
                HookPaths.insideAnother(name, path, resources.namespaces().attached())
                        .forEach(
                                problem -> findings.add(manifest.locate(problem).asWarning()));
                report(manifest, holders.claim(name, path));
            });
        }
    }

    // A Secret that is not among the manifests is no mistake: most are made by other tools.
    private void checkSecrets(Manifest manifest, Map<String, SecretManifest> secrets, boolean forCluster) {
        Fields.forEach(manifest.spec(), "**", (field, node) -> {
            if (!SECRET_REF.matcher(field).find() || !node.has("name") || !node.has("key")) {
                return;
            }
            SecretRef ref =
                    new SecretRef(node.get("name").asText(), node.get("key").asText());
            SecretManifest secret = secrets.get(ref.name());
            if (secret != null && !secret.values().containsKey(ref.key())) {
                String remedy = secret.values().isEmpty()
                        ? "add it"
                        : Spelling.suggest(ref.key(), secret.values().keySet());
                dangling(
                        manifest,
                        List.of(new Problem(
                                field + ".key",
                                "the Secret \"" + ref.name() + "\" has no key \"" + ref.key() + "\"; " + remedy)));
            } else if (secret != null && forCluster && !secret.labelled() && !SecretRefs.isMountedDirectly(field)) {
                String message = "a cluster will not let it use the Secret \"" + ref.name() + "\"; label that "
                        + SecretManifest.LABEL + ": \"true\"";
                findings.add(manifest.locate(new Problem(field, message)).asWarning());
            }
        });
    }

    private void report(Manifest manifest, List<Problem> problems) {
        problems.forEach(problem -> findings.add(manifest.locate(problem)));
    }

    // One team's folder cannot tell what another namespace shares.
    private Problem perhapsElsewhere(Problem notShared) {
        return new Problem(
                notShared.field(),
                "these files do not show that this collector is shared with the route; check them together with the runtime's and its owner's"
                        + (partial ? "" : ", or add --partial"));
    }

    private void dangling(Manifest manifest, List<Problem> problems) {
        problems.stream()
                .map(manifest::locate)
                .forEach(finding -> findings.add(partial ? finding.asWarning() : finding));
    }

    private String namespace(String written) {
        return written.isEmpty() ? defaultNamespace : written;
    }

    private static Map<String, JsonNode> specs(List<Manifest> manifests, String kind) {
        Map<String, JsonNode> specs = new TreeMap<>();
        manifests.stream()
                .filter(manifest -> manifest.id().kind().equals(kind))
                .forEach(manifest -> specs.put(manifest.id().name().name(), manifest.spec()));
        return specs;
    }
}
