package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Specs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of admission. Routes come last, because they are judged against the executors that are in force. */
final class Admitter {
    private static final String ALREADY_SERVES = " already serves ";

    private final Map<ResourceId, CustomResource<?, ?>> previous = new HashMap<>();
    private final Map<ResourceId, CustomResource<?, ?>> inForce = new HashMap<>();
    private final Map<ResourceId, Verdict> verdicts = new LinkedHashMap<>();
    private final Namespaces namespaces;
    private final Map<String, Links> linksByNamespace = new HashMap<>();

    Admitter(Resources previous, Namespaces namespaces) {
        this.namespaces = namespaces;
        previous.all()
                .forEach(resource -> this.previous.put(previous.namespaces().idOf(resource), resource));
    }

    Admission admit(Collection<CustomResource<?, ?>> proposed, Map<ResourceId, List<Problem>> refused) {
        refused.forEach((id, problems) -> refuse(id, problems, List.of()));
        for (CustomResource<?, ?> resource : proposed) {
            if (!(resource instanceof HermesRoute)) {
                judge(resource, ownProblems(resource), List.of());
            }
        }
        settlePaths();

        for (CustomResource<?, ?> resource : proposed) {
            if (resource instanceof HermesRoute route) {
                JsonNode spec = Specs.tree(route.getSpec());
                Links links = links(route);
                judge(
                        route,
                        Stream.of(
                                        ownProblems(route),
                                        links.foreign(spec),
                                        links.unconfirmed(spec),
                                        links.wrongParams(spec))
                                .flatMap(List::stream)
                                .distinct()
                                .toList(),
                        links.dangling(spec));
            }
        }
        withdrawUnsafe();
        return new Admission(Resources.of(inForce.values(), namespaces), Collections.unmodifiableMap(verdicts));
    }

    /** What a route can refer to. Executors and collectors must have been judged by now. */
    private Links links(HermesRoute route) {
        ResourceName name = namespaces.nameOf(route);
        return linksByNamespace.computeIfAbsent(name.namespace(), first -> {
            Resources targets = Resources.of(inForce.values());
            return new Links(
                    targets.executors().stream()
                            .collect(Collectors.toMap(this::name, executor -> Specs.tree(executor.getSpec()))),
                    targets.collectors().stream().map(this::name).collect(Collectors.toSet()),
                    name,
                    namespaces);
        });
    }

    static Optional<String> path(String collector, JsonNode spec) {
        return spec.has("webhook")
                ? Optional.of(spec.get("webhook").path("path").asText(WebhookCollector.defaultPath(collector)))
                : Optional.empty();
    }

    /** The form in which two paths are compared: a trailing slash makes no difference. */
    static String pathKey(String path) {
        return CharMatcher.is('/').trimTrailingFrom(path);
    }

    static Problem pathTaken(String path, String holder) {
        return new Problem(
                "spec.webhook.path",
                "the collector \"" + holder + "\"" + ALREADY_SERVES + path + "; choose another path");
    }

    static boolean isPathTaken(Problem problem) {
        return problem.field().equals("spec.webhook.path") && problem.message().contains(ALREADY_SERVES);
    }

    private List<Problem> ownProblems(CustomResource<?, ?> resource) {
        CustomResource<?, ?> before = previous.get(namespaces.idOf(resource));
        return before != null && before.getSpec().equals(resource.getSpec())
                ? List.of()
                : SpecChecks.of(namespaces.idOf(resource), Specs.tree(resource.getSpec()));
    }

    private void judge(CustomResource<?, ?> resource, List<Problem> problems, List<Problem> unresolved) {
        ResourceId id = namespaces.idOf(resource);
        if (problems.isEmpty()) {
            inForce.put(id, resource);
            verdicts.put(id, new Verdict(id, problems, unresolved, Verdict.Serving.PROPOSED));
        } else {
            refuse(id, problems, unresolved);
        }
    }

    private void refuse(ResourceId id, List<Problem> problems, List<Problem> unresolved) {
        CustomResource<?, ?> lastGood = inForce.compute(id, (key, current) -> previous.get(id));
        verdicts.put(
                id,
                new Verdict(
                        id, problems, unresolved, lastGood == null ? Verdict.Serving.NONE : Verdict.Serving.LAST_GOOD));
    }

    private void withdraw(ResourceId id, List<Problem> problems) {
        inForce.remove(id);
        verdicts.computeIfPresent(
                id,
                (key, verdict) -> new Verdict(
                        id,
                        verdict.accepted() ? problems : verdict.problems(),
                        verdict.unresolved(),
                        Verdict.Serving.NONE));
    }

    // A last good version is no longer good if its executor has since been marked dangerous, or is another namespace's.
    private void withdrawUnsafe() {
        for (Verdict verdict : List.copyOf(verdicts.values())) {
            if (verdict.serving() == Verdict.Serving.LAST_GOOD
                    && inForce.get(verdict.id()) instanceof HermesRoute route) {
                JsonNode spec = Specs.tree(route.getSpec());
                List<Problem> problems = new ArrayList<>(links(route).foreign(spec));
                problems.addAll(links(route).unconfirmed(spec));
                if (!problems.isEmpty()) {
                    withdraw(verdict.id(), problems);
                }
            }
        }
    }

    // Whoever serves a path keeps it, and else the oldest gets it. A loser goes back to its old path, which may in
    // turn displace a newcomer, so this repeats.
    private void settlePaths() {
        boolean settled = false;
        while (!settled) {
            settled = true;
            Map<String, String> holders = new HashMap<>();
            List<HermesCollector> collectors =
                    new ArrayList<>(Resources.of(inForce.values()).collectors());
            Set<String> incumbents = collectors.stream()
                    .filter(this::keepsItsPath)
                    .map(this::name)
                    .collect(Collectors.toSet());
            collectors.sort(Comparator.comparing((HermesCollector collector) -> !incumbents.contains(name(collector)))
                    .thenComparing(collector ->
                            Objects.requireNonNullElse(collector.getMetadata().getCreationTimestamp(), "")));
            for (HermesCollector collector : collectors) {
                String path = servedPath(collector).orElse(null);
                String holder = path == null ? null : holders.putIfAbsent(pathKey(path), name(collector));
                if (path == null || holder == null) {
                    continue;
                }
                settled = false;
                if (incumbents.contains(name(collector))) {
                    withdraw(namespaces.idOf(collector), List.of(pathTaken(path, holder)));
                } else {
                    refuse(namespaces.idOf(collector), List.of(pathTaken(path, holder)), List.of());
                }
            }
        }
    }

    private boolean keepsItsPath(HermesCollector collector) {
        return previous.get(namespaces.idOf(collector)) instanceof HermesCollector before
                && servedPath(before).equals(servedPath(collector));
    }

    private Optional<String> servedPath(HermesCollector collector) {
        return path(name(collector), Specs.tree(collector.getSpec()));
    }

    private String name(HasMetadata resource) {
        return namespaces.nameOf(resource).toString();
    }
}
