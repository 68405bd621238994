package io.hermes.cli.argo;

import com.google.common.base.Splitter;
import io.hermes.rules.template.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the events that dependencies name, and makes one collector of each. */
final class EventSources {
    private static final String SETTINGS = "eventBusName template service replicas";
    private static final String KINDS =
            "minio calendar file resource webhook amqp kafka mqtt nats sns sqs pubSub github gitlab hdfs slack storageGrid azureEventsHub stripe emitter redis nsq pulsar generic bitbucketserver bitbucket redisStream azureServiceBus azureQueueStorage sftp gerrit mns";
    private static final Map<String, String> NEAREST = Map.of(
            "pubSub", "use a push subscription, and a webhook collector with verify.type GooglePubSub",
            "azureEventsHub", "read the hub's Kafka endpoint with a kafka collector",
            "redis",
                    "channels lose what is sent while nobody listens, so publish to a stream or list, and use a redis collector",
            "emitter", "use an mqtt collector, with the key before the channel in its topic",
            "sftp", "mount the folder, and use a file collector",
            "hdfs", "mount the folder, and use a file collector");

    private final Input input;
    private final Names names = new Names();
    private final Map<List<String>, Collector> collectors = new LinkedHashMap<>();

    EventSources(Input input) {
        this.input = input;
    }

    List<Collector> collectors() {
        return List.copyOf(collectors.values());
    }

    /** A sensor that states no namespace has to be in that of its sources. */
    String namespaceOf(Field sensor) {
        List<String> named = sensor.node()
                .at("/spec/dependencies")
                .valueStream()
                .flatMap(dependency ->
                        input
                                .named(
                                        "EventSource",
                                        "",
                                        dependency.path("eventSourceName").asText())
                                .stream())
                .map(Input::namespace)
                .distinct()
                .toList();
        return Input.namespace(sensor).isEmpty() && named.size() == 1 ? named.get(0) : Input.namespace(sensor);
    }

    Collector of(Field sensor, Field dependency) {
        String namespace = namespaceOf(sensor);
        Field sourceName = dependency.get("eventSourceName");
        Field eventName = dependency.get("eventName");
        List<Field> sources = input.named("EventSource", namespace, sourceName.required());
        List<Event> events = sources.stream()
                .flatMap(source -> events(source).stream())
                .filter(event -> event.name().equals(eventName.required()))
                .toList();
        // One that stands beside the sensor is meant before any other.
        List<Event> beside = events.stream()
                .filter(event -> event.source()
                        .document()
                        .file()
                        .equals(sensor.document().file()))
                .toList();
        List<Event> meant = beside.isEmpty() ? events : beside;
        if (sources.isEmpty()) {
            sourceName.error("there is no EventSource \"" + sourceName.text() + "\""
                    + (namespace.isEmpty() ? "" : " of the namespace " + namespace)
                    + " among these files; add its file with --sources");
        } else if (meant.isEmpty()) {
            List<String> known = sources.stream()
                    .flatMap(source -> events(source).stream())
                    .map(Event::name)
                    .distinct()
                    .toList();
            eventName.error("the EventSource at " + sources.get(0).place() + " has no event \"" + eventName.text()
                    + "\"; " + (known.isEmpty() ? "add it" : Spelling.suggest(eventName.text(), known)));
        } else if (meant.stream().map(event -> event.field().node()).distinct().count() > 1) {
            sourceName.error("this event differs between "
                    + meant.stream().map(event -> event.field().place()).collect(Collectors.joining(" and "))
                    + "; give the files of one cluster, or pipe in kustomize build");
        } else {
            Event event = meant.get(0);
            if (!bus(sensor).equals(bus(event.source()))) {
                sourceName.error(
                        "the sensor is on the EventBus " + bus(sensor) + ", and gets nothing from this source on "
                                + bus(event.source()) + "; give both one eventBusName");
            }
            Collector collector = collectors.computeIfAbsent(
                    List.of(namespace, event.field().place(), event.field().path()),
                    key -> collector(namespace, sourceName.text(), event));
            dependency.findings().addAll(collector.origin().findings());
            return collector;
        }
        Resource named = new Resource(
                "HermesCollector", namespace, Names.label(name(sourceName.text(), eventName.text())), Nodes.object());
        return new Collector(named, Source.UNKNOWN, dependency, "", sourceName.text(), eventName.text());
    }

    /** Argo's sources have ports of their own. Those that cannot keep their path get Hermes's default. */
    void settlePaths() {
        Map<String, List<Collector>> byPath = collectors.values().stream()
                .filter(collector -> collector.resource().spec().path("webhook").has("path"))
                .collect(Collectors.groupingBy(collector ->
                        collector.resource().spec().at("/webhook/path").asText()));
        byPath.forEach((path, all) -> all.stream()
                .filter(collector -> path.equals("/")
                        || all.stream().anyMatch(other -> mayMeet(collector.resource(), other.resource())))
                .forEach(collector -> {
                    collector.resource().spec().withObject("webhook").remove("path");
                    collector
                            .origin()
                            .warn("all collectors share a port, so this one is at /hooks/" + collector.name()
                                    + " in place of " + path);
                }));
    }

    private static boolean mayMeet(Resource one, Resource other) {
        return !one.name().equals(other.name())
                && (one.namespace().equals(other.namespace())
                        || one.namespace().isEmpty()
                        || other.namespace().isEmpty());
    }

    private record Event(Field source, String type, String name) {
        Field field() {
            return source.get("spec").get(type).get(name);
        }
    }

    private static List<Event> events(Field source) {
        return source.node()
                .path("spec")
                .propertyStream()
                .filter(kind -> !Splitter.on(' ').splitToList(SETTINGS).contains(kind.getKey()))
                .flatMap(kind ->
                        kind.getValue().propertyStream().map(event -> new Event(source, kind.getKey(), event.getKey())))
                .toList();
    }

    private static String bus(Field resource) {
        return resource.get("spec").get("eventBusName").textOr("default");
    }

    private static String name(String source, String event) {
        return source.equals(event) ? source : source + "-" + event;
    }

    private Collector collector(String namespace, String sourceName, Event found) {
        Event event = new Event(found.source().with(new Findings()), found.type(), found.name());
        Field field = event.field();
        String name = names.claim(namespace, name(sourceName, event.name()));
        Source source = field.attempt(
                () -> {
                    Input.requireRendered(field);
                    event.source().get("spec").only(SETTINGS + " " + KINDS);
                    Source plain =
                            translate(event, name, new Logins(input, namespace)).withMetadata(field.get("metadata"));
                    if (!field.get("filter").isSet() || event.type().matches("resource|minio")) {
                        return plain;
                    }
                    Field expression = field.get("filter").only("expression").get("expression");
                    return plain.filtered(expression.attempt(
                            () -> Expressions.expr(
                                    expression.required(), plain.data().apply("")),
                            Clause.of(Cel.MISSING)));
                },
                Source.UNKNOWN);
        return new Collector(
                new Resource("HermesCollector", namespace, name, source.spec().deepCopy()),
                source,
                field,
                event.type(),
                sourceName,
                event.name());
    }

    private Source translate(Event event, String name, Logins logins) {
        Field source = event.field();
        return switch (event.type()) {
            case "webhook" -> WebhookSources.webhook(source);
            case "github" -> WebhookSources.github(source);
            case "gitlab" -> WebhookSources.gitlab(source);
            case "bitbucket" -> WebhookSources.bitbucket(source);
            case "bitbucketserver" -> WebhookSources.bitbucketServer(source);
            case "gerrit" -> WebhookSources.gerrit(source);
            case "sns" -> WebhookSources.sns(source);
            case "stripe" -> WebhookSources.stripe(source);
            case "slack" -> WebhookSources.slack(source);
            case "minio" -> WebhookSources.minio(source, name);
            case "kafka" -> BrokerSources.kafka(source, logins);
            case "amqp" -> BrokerSources.amqp(source, name);
            case "mqtt" -> BrokerSources.mqtt(source, logins);
            case "nats" -> BrokerSources.nats(source, logins);
            case "sqs" -> BrokerSources.sqs(source);
            case "redisStream" -> BrokerSources.redisStream(source);
            case "calendar" -> ClusterSources.calendar(source);
            case "file" -> ClusterSources.file(source);
            case "resource" ->
                ClusterSources.resource(
                        source, event.source().get("spec").get("template").get("serviceAccountName"), input);
            default ->
                throw source.refuse("Hermes has no " + event.type() + " collector; "
                        + NEAREST.getOrDefault(event.type(), "forward its messages to a webhook collector"));
        };
    }
}
