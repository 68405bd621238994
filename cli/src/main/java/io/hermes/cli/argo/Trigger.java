package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** One trigger of a sensor, as an executor and a route for each alternative of its conditions. */
final class Trigger {
    private static final String KINDS =
            "k8s argoWorkflow http awsLambda custom kafka nats slack openWhisk log azureEventHubs pulsar azureServiceBus email";
    private static final String SETTINGS = "template parameters policy retryStrategy rateLimit atLeastOnce";
    private static final Map<String, String> NEAREST = Map.of(
            "awsLambda", "send to an SQS queue that starts the function, with an sqs executor",
            "azureEventHubs", "produce to the hub's Kafka endpoint with a kafka executor",
            "custom", "let the server take HTTP, or write a plugin");

    private final Input input;
    private final EventSources sources;
    private final Field sensor;
    private final Field trigger;
    private final String namespace;
    private final List<Resource> resources = new ArrayList<>();
    private final List<Collector> collectors = new ArrayList<>();
    private boolean idle;

    /** The two fields must share their findings, which are then this trigger's. */
    Trigger(Input input, EventSources sources, Field sensor, Field trigger) {
        this.input = input;
        this.sources = sources;
        this.sensor = sensor;
        this.trigger = trigger;
        this.namespace = sources.namespaceOf(sensor);
    }

    Field field() {
        return trigger;
    }

    String name() {
        return trigger.node().at("/template/name").asText("");
    }

    List<Resource> resources() {
        return List.copyOf(resources);
    }

    List<Collector> collectors() {
        return List.copyOf(collectors);
    }

    /** Whether one of its routes takes no event, as in Argo. */
    boolean isIdle() {
        return idle;
    }

    void translate(String name, Names names) {
        trigger.only(SETTINGS + " dlqTrigger");
        Map<String, Field> dependencies = new LinkedHashMap<>();
        sensor.get("spec").get("dependencies").items().forEach(field -> {
            if (dependencies.put(field.get("name").required(), field) != null) {
                field.get("name").error("another dependency has this name; rename one");
            }
        });
        if (dependencies.isEmpty()) {
            throw sensor.get("spec").get("dependencies").refuse("this is required; add it");
        }
        Field conditions = trigger.get("template").get("conditions");
        List<Set<String>> alternatives =
                conditions.attempt(() -> Conditions.of(conditions, dependencies.keySet()), List.of());
        for (Set<String> alternative : alternatives) {
            List<Dependency> needed = alternative.stream()
                    .map(each -> Dependency.of(sensor, Objects.requireNonNull(dependencies.get(each)), sources))
                    .toList();
            needed.forEach(dependency -> collectors.add(dependency.collector()));
            route(
                    names.claim(
                            namespace, alternatives.size() == 1 ? name : name + "-" + String.join("-", alternative)),
                    needed,
                    dependencies.keySet(),
                    names);
        }
    }

    private void route(String name, List<Dependency> needed, Set<String> all, Names names) {
        boolean joined = needed.size() > 1;
        Map<String, Parameters.Event> events = new HashMap<>();
        List<Clause> filters = new ArrayList<>();
        for (Dependency dependency : needed) {
            String collector = Cel.quote(dependency.collector().name());
            String event = joined ? "events.filter(e, e.collector == " + collector + ").last().value()." : "";
            events.put(
                    dependency.name(),
                    new Parameters.Event(
                            dependency.data(event), dependency.collector().context(event)));
            filters.add(dependency.filter());
        }
        ObjectNode gather = joined ? gather(needed) : null;
        Parameters parameters = new Parameters(all, events);
        Target target = target(trigger, parameters);
        trigger.attempt(() -> Delivery.apply(trigger, target.executor()));
        Clause filter = joined ? eachOwn(needed, filters) : filters.get(0);
        if (filters.contains(Clause.NEVER) || parameters.alwaysFails()) {
            trigger.warn("in Argo this trigger never runs, so the route " + name
                    + " has the expression \"false\"; correct the sensor and import it again");
            filter = Clause.NEVER;
            idle = true;
        }
        if (!filter.equals(Clause.ALWAYS)) {
            // Events that a filter drops are no cause for an alert.
            needed.forEach(
                    dependency -> dependency.collector().resource().spec().put("onUnmatched", "Quiet"));
        }
        ObjectNode action = Nodes.object("name", Names.label(name()), "executorRef", executor(name, target))
                .setAll(target.action());
        Field dlq = trigger.get("dlqTrigger");
        if (dlq.isSet()) {
            dlq.attempt(() -> {
                Target fallback = fallback(dlq, target, new Parameters(all, events));
                action.set(
                        "fallback",
                        Nodes.object("executorRef", executor(names.claim(namespace, name + "-dlq"), fallback)));
            });
        }
        resources.add(new Resource(
                "HermesRoute",
                namespace,
                name,
                Nodes.object(
                        "match",
                                Match.of(
                                        needed.stream()
                                                .map(dependency ->
                                                        dependency.collector().name())
                                                .distinct()
                                                .toList(),
                                        filter),
                        "gather", gather,
                        "actions", List.of(action))));
    }

    /** A reference to the executor, which an earlier route of this trigger may have added. */
    private ObjectNode executor(String name, Target target) {
        String executor = resources.stream()
                .filter(earlier -> earlier.spec().equals(target.executor()))
                .map(Resource::name)
                .findFirst()
                .orElse(name);
        if (executor.equals(name)) {
            resources.add(new Resource("HermesExecutor", namespace, name, target.executor()));
        }
        return Nodes.object("name", executor);
    }

    private Target fallback(Field dlq, Target first, Parameters parameters) {
        Target fallback = target(dlq.only(SETTINGS), parameters);
        Delivery.apply(dlq, fallback.executor());
        if (!fallback.executor().has("log") && !fallback.action().equals(first.action())) {
            throw dlq.refuse(
                    "a fallback sends the same body as its action; give both triggers one payload, or remove this and use hermes replay on the dead letters");
        }
        return fallback;
    }

    private static Clause eachOwn(List<Dependency> needed, List<Clause> filters) {
        return filters.stream().allMatch(Clause.ALWAYS::equals)
                ? Clause.ALWAYS
                : Clause.any(IntStream.range(0, needed.size())
                        .mapToObj(i -> Clause.all(
                                Clause.of("collector == "
                                        + Cel.quote(needed.get(i).collector().name())),
                                filters.get(i)))
                        .toList());
    }

    private ObjectNode gather(List<Dependency> needed) {
        List<String> types = needed.stream()
                .map(dependency -> dependency.collector().fixType(dependency.field()))
                .toList();
        if (types.stream().distinct().count() < types.size()) {
            trigger.error(
                    "gather.all tells events apart by type, and two of these dependencies have one type; set the collector's event.type from the payload, and gather those types");
        }
        trigger.get("template")
                .lacks(
                        "conditionsReset",
                        "a group is not reset by the clock; set gather.atMost, or put the date of received_at in gather.key");
        trigger.warn(
                "Argo waits for the other events without end, and Hermes for gather.atMost or 1,000 events; add a gather.key to pair them by an id");
        return Nodes.object("all", types, "atMost", "7d", "onTimeout", "Cancel");
    }

    private Target target(Field trigger, Parameters parameters) {
        Field written = trigger.get("template").only("name conditions conditionsReset " + KINDS);
        Field template = parameters.apply(trigger.get("parameters"), written);
        List<String> kinds = Splitter.on(' ')
                .splitToStream(KINDS)
                .filter(kind -> template.get(kind).isSet())
                .toList();
        if (kinds.size() != 1) {
            throw template.refuse("set exactly one kind of trigger, such as k8s or http");
        }
        String account =
                sensor.get("spec").get("template").get("serviceAccountName").textOr("default");
        var kubernetes = new KubernetesTriggers(input, namespace, account, parameters);
        var messages = new MessageTriggers(parameters, new Logins(input, namespace));
        Field kind = template.get(kinds.get(0));
        return switch (kinds.get(0)) {
            case "k8s" -> kubernetes.k8s(kind);
            case "argoWorkflow" -> kubernetes.argoWorkflow(kind);
            case "http" -> messages.http(kind);
            case "slack" -> messages.slack(kind);
            case "email" -> messages.email(kind);
            case "kafka" -> messages.kafka(kind);
            case "nats" -> messages.nats(kind);
            case "log" -> MessageTriggers.log(kind);
            default ->
                throw kind.refuse("Hermes has no " + kinds.get(0) + " executor; "
                        + NEAREST.getOrDefault(kinds.get(0), "call its HTTP API with an http executor"));
        };
    }
}
