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
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Checks the routes of one namespace against what they can refer to. Equal links find the same in a route.
 *
 * @param namespace empty for the runtime's own
 * @param executors those of the namespace, by their bare names, as are its collectors
 * @param shared the stored names of the collectors that other namespaces share with it
 * @param orderable those of them that its routes with ordering may name
 */
record Links(
        String namespace,
        Map<String, JsonNode> executors,
        Set<String> collectors,
        List<String> shared,
        List<String> orderable,
        Namespaces namespaces) {
    private static final String NOT_SHARED = " shares no collector ";
    private static final String NOT_ORDERABLE = "shareWith.allowOrdering";

    Links {
        // Only what a check reads, so that a change in other namespaces leaves the links equal.
        namespaces = new Namespaces(
                namespaces.own(),
                namespace.isEmpty() ? namespaces.attached() : Set.of(),
                Map.of(),
                namespaces.shared());
    }

    /** All that refuses a route. */
    List<Problem> refusals(JsonNode route) {
        return Stream.of(foreign(route), unconfirmed(route), wrongParams(route))
                .flatMap(List::stream)
                .toList();
    }

    static boolean isNotShared(Problem problem) {
        return problem.message().contains(NOT_SHARED) || problem.message().contains(NOT_ORDERABLE);
    }

    /** Names with a slash that would be stored as those of another namespace. */
    List<Problem> foreign(JsonNode route) {
        List<Problem> problems = new ArrayList<>();
        for (String path :
                List.of("ordering.group", "actions.*.executorRef.name", "actions.*.fallback.executorRef.name")) {
            Fields.forEach(route, path, (field, name) -> {
                String other = ResourceName.namespaceOf(name.asText());
                if (namespaces.attached().contains(other)) {
                    problems.add(new Problem(
                            field,
                            "\"" + name.asText() + "\" would belong to the namespace " + other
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
            if (!name.isEmpty() && !executors.containsKey(name)) {
                problems.add(missing(field + ".executorRef.name", ResourceId.EXECUTOR, name, executors.keySet()));
            }
        });
        BiConsumer<String, JsonNode> checkCollector = (field, pattern) -> {
            ResourceName wanted = namespaces.resolve(namespace, pattern.asText());
            String name = wanted.name();
            if (!wanted.namespace().equals(namespace)) {
                if (shared.stream().noneMatch(collector -> Sharing.names(wanted, collector))) {
                    problems.add(notShared(field, ResourceName.parse(pattern.asText())));
                }
                shared.stream()
                        .filter(collector -> field.startsWith("spec.match")
                                && route.hasNonNull("ordering")
                                && !orderable.contains(collector))
                        .filter(collector -> Sharing.names(wanted, collector))
                        .forEach(collector -> problems.add(notOrderable(field, collector)));
            } else if (!name.contains("*") && !isCollector(name)) {
                problems.add(missing(field, ResourceId.COLLECTOR, pattern.asText(), collectors));
            }
        };
        Fields.forEach(route, "match.collectors.*", checkCollector);
        Fields.forEach(route, "cancelOn.collectors.*", checkCollector);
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

    // Hermes's own alerts have a collector that nobody declares, and emitted events have their executor's name.
    private boolean isCollector(String name) {
        return name.equals(Rules.ALERTS)
                || collectors.contains(name)
                || executors.getOrDefault(name, MissingNode.getInstance()).has("emit");
    }

    // It reads the same whether or not the collector exists, which is the other namespace's business.
    private Problem notShared(String field, ResourceName collector) {
        return new Problem(
                field,
                "the namespace " + collector.namespace() + NOT_SHARED + "\"" + collector.name()
                        + "\" with this one; correct the name, or have its owner add "
                        + (namespace.isEmpty() ? "this namespace" : namespace) + " to the collector's shareWith");
    }

    private static Problem notOrderable(String field, String collector) {
        return new Problem(
                field,
                "the webhook \"" + collector
                        + "\" gives no events to a route with ordering, which would keep them from the spool;"
                        + " remove ordering, or have its owner set " + NOT_ORDERABLE);
    }

    private JsonNode executor(JsonNode target) {
        return executors.getOrDefault(executorName(target), MissingNode.getInstance());
    }

    private static String executorName(JsonNode target) {
        return target.path("executorRef").path("name").asText();
    }

    private static void forEachTarget(JsonNode route, BiConsumer<String, JsonNode> target) {
        Fields.forEach(route, "actions.*", target);
        Fields.forEach(route, "actions.*.fallback", target);
    }
}
