package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.Fields;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a route against the executors and collectors of its runtime. */
final class Links {
    private final Map<String, JsonNode> executors;
    private final Set<String> collectors;
    private final ResourceName from;
    private final Namespaces namespaces;

    /** For a runtime that has only its own namespace. */
    Links(Map<String, JsonNode> executors, Set<String> collectors) {
        this(executors, collectors, new ResourceName("", ""), Namespaces.OWN_ONLY);
    }

    /** Takes executors and collectors by their stored names, and serves the routes in the namespace of {@code from}. */
    Links(Map<String, JsonNode> executors, Set<String> collectors, ResourceName from, Namespaces namespaces) {
        this.executors = executors;
        this.collectors = collectors;
        this.from = from;
        this.namespaces = namespaces;
    }

    /** Names with a slash that would be stored as those of another namespace. */
    List<Problem> foreign(JsonNode route) {
        List<Problem> problems = new ArrayList<>();
        for (String path :
                List.of("ordering.group", "actions.*.executorRef.name", "actions.*.fallback.executorRef.name")) {
            Fields.forEach(route, path, (field, name) -> {
                String namespace =
                        ResourceName.parse(from.sibling(name.asText())).namespace();
                if (!namespace.equals(from.namespace()) && namespaces.attached().contains(namespace)) {
                    problems.add(new Problem(
                            field,
                            "\"" + name.asText() + "\" would belong to the namespace " + namespace
                                    + ", and a route can use only its own; leave out the slash"));
                }
            });
        }
        return problems;
    }

    /** References to what does not exist. It may yet be applied, so they refuse nothing. */
    List<Problem> dangling(JsonNode route) {
        List<Problem> problems = new ArrayList<>();
        forEachTarget(route, (field, target) -> {
            String name = executorName(target);
            if (!name.isEmpty() && !executors.containsKey(from.sibling(name))) {
                problems.add(
                        missing(field + ".executorRef.name", ResourceId.EXECUTOR, name, siblings(executors.keySet())));
            }
        });
        Fields.forEach(route, "match.collectors.*", (field, pattern) -> {
            String name = pattern.asText();
            String stored = namespaces.collector(from, name);
            // Hermes's own alerts have a collector that nobody declares, and emitted events have their executor's name.
            if (!name.contains("*")
                    && !name.equals(Rules.ALERTS)
                    && !collectors.contains(stored)
                    && !executors
                            .getOrDefault(stored, MissingNode.getInstance())
                            .has("emit")) {
                problems.add(missing(field, ResourceId.COLLECTOR, name, siblings(collectors)));
            }
        });
        return problems;
    }

    /** Actions that use a dangerous executor without saying so. */
    List<Problem> unconfirmed(JsonNode route) {
        List<Problem> problems = new ArrayList<>();
        Fields.forEach(
                route,
                "actions.*",
                (field, action) -> Stream.of(action, action.path("fallback"))
                        .filter(target -> executor(target).path("dangerous").asBoolean())
                        .filter(target -> !action.path("confirm").asBoolean())
                        .findFirst()
                        .ifPresent(target -> problems.add(new Problem(
                                field + ".confirm",
                                "the executor \"" + executorName(target)
                                        + "\" is marked dangerous; add confirm: true to this action"))));
        return problems;
    }

    /** Params, bodies and timeouts that the executor does not take, and params that it needs. */
    List<Problem> wrongParams(JsonNode route) {
        List<Problem> problems = new ArrayList<>();
        forEachTarget(
                route,
                (field, target) ->
                        problems.addAll(ParamChecks.of(field + ".params", target.path("params"), executor(target))));
        Fields.forEach(route, "actions.*", (field, action) -> {
            Checks body = Checks.at(field, action);
            for (JsonNode executor : List.of(executor(action), executor(action.path("fallback")))) {
                Kinds.EXECUTORS.in(executor).forEach(kind -> kind.checkBody(executor.path(kind.name()), body));
            }
            problems.addAll(new LinkedHashSet<>(body.problems()));
            if (action.has("timeout") && executor(action).has("queue") && !action.has("fallback")) {
                problems.add(new Problem(
                        field + ".timeout",
                        "the executor \"" + executorName(action)
                                + "\" is a queue, which has no timeout; set its queue.ackTimeout"));
            }
        });
        return problems;
    }

    static Problem missing(String field, String kind, String name, Set<String> known) {
        String remedy = Spelling.nearest(name, known)
                .map(near -> "did you mean \"" + near + "\"?")
                .orElse("create it, or correct the name");
        return new Problem(
                field,
                "there is no " + kind + " \"" + name + "\""
                        + (kind.equals(ResourceId.RUNTIME) ? "" : " in this runtime") + "; " + remedy);
    }

    /** A suggestion must not give away the names of another namespace. */
    private Set<String> siblings(Set<String> stored) {
        return stored.stream()
                .map(ResourceName::parse)
                .filter(name -> name.namespace().equals(from.namespace()))
                .map(ResourceName::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private JsonNode executor(JsonNode target) {
        return executors.getOrDefault(from.sibling(executorName(target)), MissingNode.getInstance());
    }

    private static String executorName(JsonNode target) {
        return target.path("executorRef").path("name").asText();
    }

    private static void forEachTarget(JsonNode route, BiConsumer<String, JsonNode> target) {
        Fields.forEach(route, "actions.*", target);
        Fields.forEach(route, "actions.*.fallback", target);
    }
}
