package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.rules.admit.Verdict.Reason;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run of admission. The runtime comes first, since it says who may attach. Routes come last, because they are judged
 * against the executors that are in force.
 */
final class AdmissionRun {
    private static final Comparator<HasMetadata> OLDEST_FIRST = Comparator.comparing(
            resource -> Objects.requireNonNullElse(resource.getMetadata().getCreationTimestamp(), ""));

    private final Map<ResourceId, CustomResource<?, ?>> previous = new HashMap<>();
    private final Set<String> attachedBefore;
    private final Map<String, Map<String, String>> labels;
    private final Map<ResourceId, CheckedSpec> checkedBefore;
    private final Map<ResourceId, CheckedSpec> checked = new HashMap<>();
    private final Map<String, Links> links;
    private final Map<ResourceId, CustomResource<?, ?>> inForce = new LinkedHashMap<>();
    private final Map<ResourceId, Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, Quota> quotas = new HashMap<>();
    private final Set<ResourceId> counted = new HashSet<>();

    /** Takes what the last run found out. It updates {@code links}, which are by namespace. */
    AdmissionRun(
            Resources previous,
            Map<String, Map<String, String>> labels,
            Map<ResourceId, CheckedSpec> checkedBefore,
            Map<String, Links> links) {
        previous.all().forEach(resource -> this.previous.put(ResourceId.of(resource), resource));
        this.attachedBefore = previous.namespaces().attached();
        this.labels = labels;
        this.checkedBefore = checkedBefore;
        this.links = links;
    }

    Map<ResourceId, CheckedSpec> checked() {
        return checked;
    }

    Admission admit(Collection<CustomResource<?, ?>> proposed, Map<ResourceId, List<Problem>> refused) {
        refused.forEach((id, problems) -> refuse(id, Reason.Invalid, problems, List.of()));
        proposed.stream()
                .filter(HermesRuntime.class::isInstance)
                .forEach(runtime -> judge(runtime, ownProblems(runtime), List.of()));
        List<CustomResource<?, ?>> members = attach(proposed.stream()
                .filter(resource -> !(resource instanceof HermesRuntime))
                .toList());
        for (CustomResource<?, ?> resource : members) {
            if (!(resource instanceof HermesRoute)) {
                judge(resource, ownProblems(resource), List.of());
            }
        }
        settlePaths();
        countLastGood();
        link(members);
        for (CustomResource<?, ?> resource : members) {
            if (resource instanceof HermesRoute route) {
                CheckedSpec.Linked linked = checked(route).linked(linksOf(route));
                judge(
                        route,
                        Stream.concat(ownProblems(route).stream(), linked.problems().stream())
                                .distinct()
                                .toList(),
                        linked.unresolved());
            }
        }
        refuseCycles();
        countLastGood();
        withdrawUnsafe();
        noteMissingRoutes();
        return new Admission(Resources.of(inForce.values(), labels), Collections.unmodifiableMap(verdicts));
    }

    /** Refuses what other namespaces may not have, before anything of it is compiled, and returns the rest. */
    private List<CustomResource<?, ?>> attach(List<CustomResource<?, ?>> members) {
        List<CustomResource<?, ?>> all = new ArrayList<>(inForce.values());
        all.addAll(members);
        Resources asking = Resources.of(all, labels);
        boolean runtimeRefused = asking.runtimes().isEmpty()
                && verdicts.keySet().stream().anyMatch(id -> id.kind().equals(ResourceId.RUNTIME));
        Set<String> attached = runtimeRefused ? Set.of() : asking.namespaces().attached();
        asking.limits().ifPresent(limits -> attached.forEach(namespace -> quotas.put(namespace, new Quota(limits))));
        for (CustomResource<?, ?> resource : all) {
            ResourceId id = ResourceId.of(resource);
            String namespace = id.name().namespace();
            if (!namespace.isEmpty() && !attached.contains(namespace)) {
                inForce.remove(id);
                verdicts.put(
                        id,
                        new Verdict(
                                id,
                                List.of(AttachmentChecks.notAdmitted(namespace)),
                                Reason.NamespaceNotAllowed,
                                List.of(),
                                Verdict.Serving.NONE));
            }
        }
        // What is in force keeps its room, so that a namespace at its limit loses only what it adds.
        List<List<CustomResource<?, ?>>> turns = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (CustomResource<?, ?> resource : members) {
            ResourceId id = ResourceId.of(resource);
            if (attached.contains(id.name().namespace())) {
                turns.get(isUnchanged(resource) ? 0 : previous.containsKey(id) ? 1 : 2)
                        .add(resource);
            }
        }
        for (List<CustomResource<?, ?>> turn : turns) {
            turn.sort(OLDEST_FIRST);
            turn.forEach(this::checkAttached);
        }
        return members.stream()
                .filter(resource -> !verdicts.containsKey(ResourceId.of(resource)))
                .toList();
    }

    private void checkAttached(CustomResource<?, ?> resource) {
        ResourceId id = ResourceId.of(resource);
        List<Problem> access = AttachmentChecks.podAccess(resource.getSpec());
        Quota quota = quotas.get(id.name().namespace());
        List<Problem> excess =
                quota == null || !access.isEmpty() ? List.of() : quota.take(id.kind(), checked(resource));
        if (!access.isEmpty()) {
            refuse(id, Reason.KindNotAllowed, access, List.of());
        } else if (!excess.isEmpty()) {
            refuse(id, Reason.LimitExceeded, excess, List.of());
        } else {
            return;
        }
        countLastGood(id);
    }

    private void countLastGood() {
        verdicts.values().stream()
                .filter(verdict -> verdict.serving() == Verdict.Serving.LAST_GOOD)
                .map(Verdict::id)
                .toList()
                .forEach(this::countLastGood);
    }

    // A last good version takes the room of the one that was refused, and stays only if it would be let in.
    private void countLastGood(ResourceId id) {
        CustomResource<?, ?> lastGood = inForce.get(id);
        Verdict verdict = verdicts.get(id);
        Quota quota = quotas.get(id.name().namespace());
        if (lastGood == null || verdict == null || quota == null || !counted.add(id)) {
            return;
        }
        CheckedSpec proposed = checked.get(id);
        if (proposed != null && (verdict.reason() == Reason.Invalid || verdict.conflicts())) {
            quota.release(id.kind(), proposed);
        }
        if (!AttachmentChecks.podAccess(lastGood.getSpec()).isEmpty()
                || !quota.take(id.kind(), new CheckedSpec(id, lastGood.getSpec()))
                        .isEmpty()) {
            withdraw(id, verdict.reason(), verdict.problems());
        }
    }

    /** Works out what the routes of each namespace can refer to. Executors and collectors must have been judged by now. */
    private void link(List<CustomResource<?, ?>> members) {
        List<CustomResource<?, ?>> withRoutes = new ArrayList<>(inForce.values());
        members.stream().filter(HermesRoute.class::isInstance).forEach(withRoutes::add);
        Resources whole = Resources.of(withRoutes, labels);
        Sharing sharing = new Sharing(whole);
        Map<String, Map<String, JsonNode>> executors = new HashMap<>();
        Map<String, Set<String>> collectors = new HashMap<>();
        for (HermesExecutor executor : whole.executors()) {
            ResourceName name = ResourceName.of(executor);
            CheckedSpec proposed = checked.get(ResourceId.of(executor));
            executors
                    .computeIfAbsent(name.namespace(), first -> new TreeMap<>())
                    .put(
                            name.name(),
                            proposed != null && proposed.isOf(executor.getSpec())
                                    ? proposed.tree()
                                    : Specs.tree(executor.getSpec()));
        }
        whole.collectors().stream()
                .map(ResourceName::of)
                .forEach(name -> collectors
                        .computeIfAbsent(name.namespace(), first -> new TreeSet<>())
                        .add(name.name()));
        Set<String> routed = whole.routes().stream()
                .map(route -> ResourceName.of(route).namespace())
                .collect(Collectors.toSet());
        links.keySet().retainAll(routed);
        for (String namespace : routed) {
            Links now = new Links(
                    namespace,
                    executors.getOrDefault(namespace, Map.of()),
                    collectors.getOrDefault(namespace, Set.of()),
                    sharing.sharedWith(namespace),
                    sharing.orderableBy(namespace),
                    whole.namespaces());
            // The very same object is quickest to find equal.
            links.merge(namespace, now, (before, next) -> before.equals(next) ? before : next);
        }
    }

    private Links linksOf(HermesRoute route) {
        return Objects.requireNonNull(links.get(ResourceName.of(route).namespace()));
    }

    private CheckedSpec checked(CustomResource<?, ?> proposed) {
        return checked.computeIfAbsent(ResourceId.of(proposed), id -> {
            CheckedSpec before = checkedBefore.get(id);
            return before != null && before.isOf(proposed.getSpec()) ? before : new CheckedSpec(id, proposed.getSpec());
        });
    }

    private boolean isUnchanged(CustomResource<?, ?> resource) {
        CustomResource<?, ?> before = previous.get(ResourceId.of(resource));
        return before != null && before.getSpec().equals(resource.getSpec());
    }

    private List<Problem> ownProblems(CustomResource<?, ?> resource) {
        CheckedSpec spec = checked(resource);
        return isUnchanged(resource) ? List.of() : spec.ownProblems();
    }

    private void judge(CustomResource<?, ?> resource, List<Problem> problems, List<Problem> unresolved) {
        ResourceId id = ResourceId.of(resource);
        if (problems.isEmpty()) {
            inForce.put(id, resource);
            verdicts.put(id, new Verdict(id, problems, Reason.Accepted, unresolved, Verdict.Serving.PROPOSED));
        } else {
            refuse(id, Reason.Invalid, problems, unresolved);
        }
    }

    private void refuse(ResourceId id, Reason reason, List<Problem> problems, List<Problem> unresolved) {
        CustomResource<?, ?> lastGood = inForce.compute(id, (key, current) -> previous.get(id));
        verdicts.put(
                id,
                new Verdict(
                        id,
                        problems,
                        reason,
                        unresolved,
                        lastGood == null ? Verdict.Serving.NONE : Verdict.Serving.LAST_GOOD));
    }

    private void withdraw(ResourceId id, Reason reason, List<Problem> problems) {
        inForce.remove(id);
        verdicts.computeIfPresent(
                id,
                (key, verdict) -> new Verdict(
                        id,
                        verdict.accepted() ? problems : verdict.problems(),
                        verdict.accepted() ? reason : verdict.reason(),
                        verdict.unresolved(),
                        Verdict.Serving.NONE));
    }

    // A last good version is no longer good if its executor has since been marked dangerous, or is another namespace's.
    private void withdrawUnsafe() {
        for (Verdict verdict : List.copyOf(verdicts.values())) {
            if (verdict.serving() == Verdict.Serving.LAST_GOOD
                    && inForce.get(verdict.id()) instanceof HermesRoute route) {
                JsonNode spec = Specs.tree(route.getSpec());
                List<Problem> problems = new ArrayList<>(linksOf(route).foreign(spec));
                problems.addAll(linksOf(route).unconfirmed(spec));
                if (!problems.isEmpty()) {
                    withdraw(verdict.id(), Reason.Invalid, problems);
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
            var holders = new PathHolders();
            List<HermesCollector> collectors =
                    new ArrayList<>(Resources.of(inForce.values()).collectors());
            collectors.sort(Comparator.comparing((HermesCollector collector) -> !keepsItsPath(collector))
                    .thenComparing(OLDEST_FIRST));
            for (HermesCollector collector : collectors) {
                String path = Admission.path(collector).orElse(null);
                if (path == null) {
                    continue;
                }
                ResourceId id = ResourceId.of(collector);
                boolean incumbent = keepsItsPath(collector);
                // A namespace that attaches later takes away no path that is served.
                List<Problem> problems =
                        incumbent ? List.of() : HookPaths.insideAnother(id.name(), path, attachedBefore);
                problems = problems.isEmpty() ? holders.claim(id.name(), path) : problems;
                if (problems.isEmpty()) {
                    continue;
                }
                settled = false;
                if (incumbent) {
                    withdraw(id, Reason.Conflict, problems);
                } else {
                    refuse(id, Reason.Conflict, problems, List.of());
                }
            }
        }
    }

    // The newest edit in a cycle is refused. Its last good version may close another cycle, so this repeats.
    private void refuseCycles() {
        for (boolean refused = true; refused; ) {
            refused = false;
            var after = AfterLinks.of(routesInForce().toList());
            for (HermesRoute route : routesInForce()
                    .filter(each -> AfterLinks.Link.of(each).mayWaitForEver())
                    .sorted(Comparator.comparing(this::keepsItsLink).thenComparing(OLDEST_FIRST.reversed()))
                    .toList()) {
                List<Problem> cycle =
                        after.endlessWait(ResourceName.of(route)).stream().toList();
                if (cycle.isEmpty()) {
                    continue;
                }
                if (keepsItsLink(route)) {
                    withdraw(ResourceId.of(route), Reason.Invalid, cycle);
                } else {
                    refuse(ResourceId.of(route), Reason.Invalid, cycle, List.of());
                }
                refused = true;
                break;
            }
        }
    }

    private Stream<HermesRoute> routesInForce() {
        return inForce.values().stream().filter(HermesRoute.class::isInstance).map(HermesRoute.class::cast);
    }

    private boolean keepsItsLink(HermesRoute route) {
        return previous.get(ResourceId.of(route)) instanceof HermesRoute before
                && AfterLinks.Link.of(before).equals(AfterLinks.Link.of(route));
    }

    private void noteMissingRoutes() {
        var after = AfterLinks.of(routesInForce().toList());
        routesInForce()
                .filter(route -> !route.getSpec().after().isEmpty())
                .forEach(route -> verdicts.computeIfPresent(
                        ResourceId.of(route),
                        (id, verdict) -> !verdict.accepted()
                                ? verdict
                                : new Verdict(
                                        id,
                                        verdict.problems(),
                                        verdict.reason(),
                                        Stream.concat(verdict.unresolved().stream(), after.dangling(id.name()).stream())
                                                .toList(),
                                        verdict.serving())));
    }

    private boolean keepsItsPath(HermesCollector collector) {
        return previous.get(ResourceId.of(collector)) instanceof HermesCollector before
                && Admission.path(before).equals(Admission.path(collector));
    }
}
