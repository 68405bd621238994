package io.hermes.rules.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.rules.admit.Admission;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.diff.Difference.Change;
import io.hermes.rules.diff.Difference.Effect;
import io.hermes.rules.diff.Difference.Example;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.explain.Previews;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.match.Plan;
import io.hermes.rules.match.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the rules in force and proposed ones over the same events. It is for one thread. */
public final class Comparison {
    private record Delivery(String route, String action, String executor) {}

    private final Rules before;
    private final Rules after;
    private final Previews previewsBefore;
    private final Previews previewsAfter;

    private Comparison(Rules before, Rules after) {
        this.before = before;
        this.after = after;
        this.previewsBefore = new Previews(before, Map.of());
        this.previewsAfter = new Previews(after, Map.of());
    }

    /**
     * Prepares a comparison with the rules as they would be after applying the manifests.
     *
     * @param prune whether routes that the manifests lack, in the namespaces that they are for, would be deleted
     * @throws IllegalArgumentException listing the mistakes, if any resource would be refused
     */
    public static Comparison of(Rules inForce, String yaml, boolean prune) {
        return of(inForce, yaml, prune, NamespaceScope.ALL);
    }

    /** The same for someone who may propose, and learn of, only what is in the scope. */
    public static Comparison of(Rules inForce, String yaml, boolean prune, NamespaceScope scope) {
        Manifests manifests = Manifests.parse("manifests", yaml);
        Resources given = manifests.resources();
        requireWithin(scope, given, inForce.resources().namespaces().own());
        // The files of one team say nothing of another's routes.
        Set<String> spokenFor = given.all().stream()
                .map(resource -> ResourceName.of(resource).namespace())
                .collect(Collectors.toSet());
        Map<ResourceId, CustomResource<?, ?>> proposed = new HashMap<>();
        inForce.resources().all().stream()
                .filter(resource -> !(prune
                        && resource instanceof HermesRoute
                        && (spokenFor.isEmpty() ? Set.of(Objects.requireNonNullElse(scope.namespace(), "")) : spokenFor)
                                .contains(ResourceName.of(resource).namespace())))
                .forEach(resource -> proposed.put(ResourceId.of(resource), resource));
        given.all().forEach(resource -> proposed.put(ResourceId.of(resource), resource));
        Map<String, Map<String, String>> labels =
                new HashMap<>(inForce.resources().namespaces().labels());
        if (scope.isAll()) {
            labels.putAll(manifests.namespaceLabels());
        }
        Admission admission = Admission.admit(inForce.resources(), Resources.of(proposed.values(), labels));

        List<String> mistakes = new ArrayList<>(Lists.transform(manifests.findings(), Finding::toString));
        Maps.filterKeys(admission.verdicts(), id -> scope.owns(id.name().toString()))
                .forEach((id, verdict) -> verdict.problems().forEach(problem -> mistakes.add(id + " " + problem)));
        if (!mistakes.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", mistakes));
        }
        return new Comparison(
                inForce.within(scope), inForce.update(admission.inForce()).within(scope));
    }

    private static void requireWithin(NamespaceScope scope, Resources given, String runtimeNamespace) {
        String namespace = scope.namespace();
        if (namespace == null) {
            return;
        }
        for (CustomResource<?, ?> resource : given.all()) {
            // As kubectl apply -n does.
            if (resource.getMetadata().getNamespace() == null) {
                resource.getMetadata().setNamespace(namespace.isEmpty() ? runtimeNamespace : namespace);
            }
            if (resource instanceof HermesRuntime
                    || !scope.owns(ResourceName.of(resource).toString())) {
                throw new IllegalArgumentException(ResourceId.of(resource)
                        + " is outside your namespace. Propose only its collectors, routes and executors, with runtimeRef.namespace: "
                        + runtimeNamespace);
            }
        }
    }

    /** Compares events that were decodable, keyed by their refs. The first become the samples. */
    public Difference compare(Map<String, Event> events) {
        List<Change> changes = new ArrayList<>();
        Set<String> tooCostly = new TreeSet<>();
        Set<String> unseen = new TreeSet<>();
        long affected = 0;
        long newlyUnmatched = 0;
        for (Map.Entry<String, Event> entry : events.entrySet()) {
            Event event = entry.getValue();
            List<Route> now = before.router().route(event).routes();
            Plan proposed = after.router().route(event);
            List<Route> then = proposed.routes();
            proposed.excesses()
                    .forEach(excess -> tooCostly.add("The route "
                            + excess.route().name() + " would make dead letters of events: " + excess.problem() + "."));
            Map<Delivery, Preview> was = deliveries(now, then, previewsBefore, event);
            Map<Delivery, Preview> would = deliveries(then, now, previewsAfter, event);
            List<Example> sample = List.of(new Example(entry.getKey(), event.id(), event.type()));
            int known = changes.size();
            for (Delivery delivery : Sets.union(was.keySet(), would.keySet())) {
                effect(was.get(delivery), would.get(delivery))
                        .ifPresent(effect -> changes.add(
                                new Change(effect, delivery.route, delivery.action, delivery.executor, 1, sample)));
                if (needsOutput(was.get(delivery)) && needsOutput(would.get(delivery)) && isEdited(delivery)) {
                    unseen.add("The change to the action " + delivery.action + " of the route " + delivery.route
                            + ", or to its executor " + delivery.executor
                            + ", is not counted: what it sends depends on the output of an earlier action.");
                }
            }
            Timing timing = Timing.of(before, now, event);
            Timing newTiming = Timing.of(after, then, event);
            timing.changesIn(newTiming)
                    .forEach((matter, effect) -> changes.add(
                            new Change(effect, matter.route(), matter.action(), matter.executor(), 1, sample)));
            affected += changes.size() > known ? 1 : 0;
            newlyUnmatched += newTiming.isUnmatched() && !timing.isUnmatched() ? 1 : 0;
        }
        return new Difference(
                events.size(),
                affected,
                newlyUnmatched,
                Difference.sum(changes.stream()),
                Stream.of(notes(), GatherNotes.of(before, after), tooCostly, unseen)
                        .flatMap(Collection::stream)
                        .toList());
    }

    private Map<Delivery, Preview> deliveries(
            List<Route> routes, List<Route> otherSide, Previews previews, Event event) {
        Map<Delivery, Preview> deliveries = new HashMap<>();
        for (Route route : routes) {
            if (otherSide.contains(route) && executorsAreUnchanged(route)) {
                continue;
            }
            for (Preview preview : previews.of(route, event)) {
                if (preview.result() != Preview.Result.skipped && preview.result() != Preview.Result.blocked) {
                    deliveries.put(new Delivery(route.name(), preview.name(), preview.executor()), preview);
                }
            }
        }
        return deliveries;
    }

    private boolean executorsAreUnchanged(Route route) {
        return route.executors().stream().allMatch(name -> before.executor(name).equals(after.executor(name)));
    }

    private static boolean needsOutput(@Nullable Preview preview) {
        return preview != null && preview.result() == Preview.Result.depends;
    }

    private boolean isEdited(Delivery delivery) {
        return !before.executor(delivery.executor).equals(after.executor(delivery.executor))
                || !action(before, delivery).equals(action(after, delivery));
    }

    private static Optional<JsonNode> action(Rules rules, Delivery delivery) {
        return rules.route(delivery.route)
                .flatMap(route -> route.action(delivery.action))
                .map(action -> Specs.tree(action.spec()));
    }

    private static Optional<Effect> effect(@Nullable Preview was, @Nullable Preview would) {
        if (would == null) {
            return Optional.of(Effect.lost);
        }
        boolean failed = was != null && was.result() == Preview.Result.fails;
        if (would.result() == Preview.Result.fails) {
            return failed ? Optional.empty() : Optional.of(Effect.broken);
        }
        if (was == null || failed) {
            return Optional.of(failed ? Effect.mended : Effect.gained);
        }
        return sent(was).equals(sent(would)) ? Optional.empty() : Optional.of(Effect.changed);
    }

    // A cluster sorts the fields of body.json and a file does not, so JSON is compared as values.
    private static List<@Nullable Object> sent(Preview preview) {
        Object body = preview.body() == null
                ? null
                : Body.of(preview.body().getBytes(UTF_8), preview.contentType()).payload();
        return Arrays.asList(
                preview.kind(), preview.method(), preview.url(), preview.headers(), preview.params(), body);
    }

    private List<String> notes() {
        return after.collectors().entrySet().stream()
                .filter(entry -> before.collector(entry.getKey())
                        .filter(old -> !old.event().equals(entry.getValue().event())
                                || !Objects.equals(old.split(), entry.getValue().split())
                                || !Objects.equals(
                                        old.schema(), entry.getValue().schema()))
                        .isPresent())
                .map(entry -> "The change to event, split or schema of the collector " + entry.getKey()
                        + " is not counted: stored events keep their ids and types, and are not checked again.")
                .sorted()
                .toList();
    }
}
