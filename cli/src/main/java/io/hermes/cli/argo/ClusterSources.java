package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The sources that need nothing outside the cluster: times, folders and Kubernetes objects. */
final class ClusterSources {
    private static final Map<String, String> CHANGES =
            Map.of("ADD", "added", "UPDATE", "modified", "DELETE", "deleted");
    // Argo names a resource by its plural, from which no rule gives the kind.
    private static final List<String> KINDS = Splitter.on(' ')
            .splitToList(
                    "Pod Service ConfigMap Secret Namespace Node Event Endpoints ServiceAccount PersistentVolume PersistentVolumeClaim "
                            + "Deployment StatefulSet DaemonSet ReplicaSet Job CronJob Ingress NetworkPolicy Role RoleBinding HorizontalPodAutoscaler "
                            + "Workflow WorkflowTemplate CronWorkflow Application ApplicationSet Rollout AnalysisRun PipelineRun TaskRun Certificate");

    private ClusterSources() {}

    static Source calendar(Field source) {
        source.only("schedule interval exclusionDates timezone metadata persistence filter");
        source.lacks(
                "exclusionDates",
                "a timer skips no dates; rule them out in the route, as in !headers[\"scheduled-at\"].startsWith(\"2027-12-25\")");
        Field catchUp = source.get("persistence")
                .only("catchup configMap")
                .get("catchup")
                .only("enabled maxDuration");
        if (catchUp.get("maxDuration").isSet()) {
            catchUp.get("maxDuration").warn("Hermes catches up on the latest 1,000 instants, however old they are");
        }
        String zone = source.get("timezone").textOr("UTC");
        ObjectNode timer = source.get("schedule").isSet()
                ? Nodes.object(
                        "schedule",
                        source.get("schedule").text().replace('?', '*'),
                        "timeZone",
                        Nodes.unless(zone, "UTC"))
                : Nodes.object("every", Durations.write(Durations.read(source.get("interval"))));
        timer.put("catchUp", catchUp.get("enabled").flag() ? "All" : "None");
        String format = zone.equals("UTC")
                ? "\"yyyy-MM-dd HH:mm:ss '+0000 UTC'\""
                : "\"yyyy-MM-dd HH:mm:ss Z z\", " + Cel.quote(zone);
        return new Source(
                Nodes.object("timer", timer),
                event -> Value.fields(
                        "eventTime",
                        Read.of(
                                "timestamp("
                                        + Source.ownHeader(event, "scheduled-at")
                                                .cel() + ").format(" + format + ")",
                                Holds.TEXT)));
    }

    static Source file(Field source) {
        source.only("eventType watchPathConfig polling metadata filter");
        String change = source.get("eventType").required();
        if (!change.matches("CREATE|WRITE")) {
            throw source.get("eventType").refuse("Hermes tells only of files with new content; use CREATE or WRITE");
        }
        Field watch = source.get("watchPathConfig").only("directory path pathRegexp");
        String directory = watch.get("directory").required().replaceFirst("(?<=.)/$", "");
        source.warn(
                "mount " + directory
                        + " through the runtime's podTemplate. A file makes an event when it is finished and not empty, and again whenever its content changes");
        Field pattern = watch.get("pathRegexp");
        Source files = new Source(
                Nodes.object(
                        "file",
                        Nodes.object(
                                "directory",
                                directory,
                                "glob",
                                pattern.isSet()
                                        ? null
                                        : watch.get("path").required().replaceAll("[*?\\[{\\\\]", "\\\\$0"))),
                event -> Value.fields(
                        "name",
                                Read.of(
                                        Cel.quote(directory + "/") + " + "
                                                + Source.ownHeader(event, "file-name")
                                                        .cel(),
                                        Holds.TEXT),
                        "op", Source.lacking("op")));
        return pattern.isSet()
                ? files.filtered(Patterns.anyFound(Source.header("", "file-name"), List.of(pattern.text())))
                : files;
    }

    static Source resource(Field source, Field account, Input input) {
        source.only("namespace filter group version resource eventTypes metadata");
        Field filter = source.get("filter").only("prefix labels fields createdBy afterStart");
        String group = source.get("group").text();
        String kind = kind(source.get("resource"), group, input);
        String prefix = kind.toLowerCase(Locale.ROOT) + ".";
        if (kind.equals("Secret")) {
            source.warn("Hermes removes a Secret's data and annotations from its events");
        }
        List<String> types = source.get("eventTypes").items().stream()
                .map(type -> prefix + CHANGES.get(type.oneOf("ADD", "UPDATE", "DELETE")))
                .distinct()
                .toList();
        if (types.isEmpty()) {
            throw source.get("eventTypes").refuse("this is required; list ADD, UPDATE or DELETE");
        }
        Value object = Read.of("object", Holds.SCHEMA);
        List<Clause> when = new ArrayList<>();
        when.add(
                types.size() == CHANGES.size()
                        ? Clause.ALWAYS
                        : Patterns.among(Read.of("event_type", Holds.TEXT), types));
        if (filter.get("prefix").isSet()) {
            when.add(Clause.of("object.metadata.name.startsWith("
                    + Cel.quote(filter.get("prefix").text()) + ")"));
        }
        if (filter.get("createdBy").isSet()) {
            when.add(Clause.of("timestamp(object.metadata.creationTimestamp) <= timestamp("
                    + Cel.quote(filter.get("createdBy").text()) + ")"));
        }
        filter.get("fields").items().forEach(selector -> when.add(field(selector.only("key operation value"), object)));
        ObjectNode watch = Nodes.object(
                "apiVersion",
                (group.isEmpty() ? "" : group + "/") + source.get("version").required(),
                "kind",
                kind,
                "namespace",
                source.get("namespace").textOr("*"),
                "labelSelector",
                filter.get("labels").items().stream().map(ClusterSources::label).collect(Collectors.joining(",")));
        ObjectNode spec = Nodes.object(
                "serviceAccountName",
                account.textOr("default"),
                "watch",
                watch,
                "when",
                Nodes.unless(Clause.all(when).cel(), "true"),
                "existing",
                filter.get("afterStart").flag() || !types.contains(prefix + "added") ? null : "Report");
        return new Source(
                        Nodes.object("kubernetes", spec),
                        event -> Value.fields(
                                "type",
                                        types.size() == 1
                                                ? Value.text(source.get("eventTypes")
                                                        .texts()
                                                        .get(0))
                                                : Read.of(
                                                        "{\"added\": \"ADD\", \"modified\": \"UPDATE\", \"deleted\": \"DELETE\"}["
                                                                + event + "event_type.split(\".\")[1]]",
                                                        Holds.TEXT),
                                "body", Read.of(event + "payload", Holds.SCHEMA),
                                "oldBody",
                                        new Value.Lacking(
                                                "a watch's event has no earlier version; compare object and old in the collector's when"),
                                "group", Value.text(group),
                                "version", Value.text(source.get("version").text()),
                                "resource", Value.text(source.get("resource").text())))
                .typed(types.size() == 1 ? types.get(0) : "");
    }

    private static String kind(Field resource, String group, Input input) {
        String plural = resource.required();
        return input.named("CustomResourceDefinition", "", plural + "." + group).stream()
                .map(definition ->
                        definition.get("spec").get("names").get("kind").required())
                .findFirst()
                .or(() -> KINDS.stream()
                        .filter(kind -> plural.matches("(?i)" + kind.replaceFirst("y$", "ie") + "(e?s)?"))
                        .findFirst())
                .orElseGet(() -> {
                    resource.error(
                            "Hermes watches by kind, which the plural does not tell; write watch.kind, or add the CustomResourceDefinition to --sources");
                    return Cel.MISSING;
                });
    }

    private static Clause field(Field selector, Value object) {
        Value value = GjsonPath.follow(object, selector.get("key").required());
        // Argo searches only strings here, and takes anything else for an empty one.
        String text = value.isText() ? value.cel() : "type(" + value.cel() + ") == string ? " + value.cel() + " : \"\"";
        Clause found = Patterns.anyFound(
                Read.of(text, Holds.TEXT), List.of(selector.get("value").text()));
        selector.get("operation").required();
        return Clause.all(
                value.present(),
                selector.get("operation").oneOf("==", "=", "!=").equals("!=") ? Clause.not(found) : found);
    }

    private static String label(Field selector) {
        String key = selector.only("key operation value").get("key").required();
        String value = selector.get("value").text();
        String operation = selector.get("operation").oneOf("=", "==", "!=", "in", "notin", "exists", "!", "gt", "lt");
        return switch (operation) {
            case "exists" -> key;
            case "!" -> "!" + key;
            case "in", "notin" -> key + " " + operation + " (" + value + ")";
            case "gt" -> key + ">" + value;
            case "lt" -> key + "<" + value;
            default -> key + operation.replace("==", "=") + value;
        };
    }
}
