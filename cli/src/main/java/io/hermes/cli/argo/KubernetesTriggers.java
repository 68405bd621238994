package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.YamlReader;
import java.util.List;

/** The triggers {@code k8s} and {@code argoWorkflow}. */
final class KubernetesTriggers {
    // Argo has not read these three since it began to take the kind from the object.
    private static final String COMMON = "source operation parameters group version resource ";
    private static final String MERGE = "application/merge-patch+json";
    private static final String STRATEGIC = "application/strategic-merge-patch+json";

    private final Input input;
    private final String namespace;
    private final String account;
    private final Parameters parameters;

    KubernetesTriggers(Input input, String namespace, String account, Parameters parameters) {
        this.input = input;
        this.namespace = namespace;
        this.account = account;
        this.parameters = parameters;
    }

    Target k8s(Field trigger) {
        trigger.only(COMMON + "patchStrategy liveObject");
        Field operation = trigger.get("operation");
        Field object = object(trigger);
        String verb = switch (operation.oneOf("create", "update", "patch", "delete")) {
            case "create" -> "Create";
            case "delete" -> "Delete";
            case "update" -> {
                trigger.lacks(
                        "liveObject",
                        "templates cannot read the live object; use operation: patch, with only the fields to change");
                yield "Apply";
            }
            default -> {
                Field strategy = trigger.get("patchStrategy");
                String type = strategy.textOr(MERGE);
                if (!type.equals(MERGE) && !(type.equals(STRATEGIC) && mergesPlainly(object.node()))) {
                    strategy.error(
                            "Hermes's Patch is a JSON merge patch, which replaces whole lists; use operation: update, which becomes a server-side apply");
                }
                operation.warn(
                        "Argo creates an object that is missing, and Hermes fails; write operation: Apply in the executor if it may be");
                yield "Patch";
            }
        };
        return target(verb, object);
    }

    /** A strategic merge differs from a JSON merge only in lists, and in directives such as {@code $patch}. */
    private static boolean mergesPlainly(JsonNode node) {
        return !node.isArray()
                && !(node.isPojo() && Text.in(node).raw())
                && node.propertyStream()
                        .allMatch(field -> !field.getKey().startsWith("$") && mergesPlainly(field.getValue()));
    }

    Target argoWorkflow(Field trigger) {
        trigger.only(COMMON + "args");
        Field operation = trigger.get("operation");
        Field source = object(trigger);
        JsonNode object = source.node();
        JsonNode name = object.at("/metadata/name");
        ObjectNode workflow = Nodes.object("apiVersion", "argoproj.io/v1alpha1", "kind", "Workflow");
        ObjectNode metadata = workflow.putObject("metadata");
        if (object.path("metadata").has("namespace")) {
            metadata.set("namespace", object.at("/metadata/namespace"));
        }
        String verb =
                operation.oneOf("submit", "submit-from", "suspend", "stop", "terminate", "resume", "retry", "resubmit");
        if (verb.equals("submit")) {
            if (!object.path("kind").asText("Workflow").equals("Workflow")) {
                throw source.get("kind").refuse("submit takes a Workflow; write kind: Workflow, or use submit-from");
            }
            SubmitOptions.apply(trigger.get("args"), (ObjectNode) object);
            return target("Create", source);
        } else if (name.isMissingNode()) {
            throw operation.refuse("this needs the metadata.name of the resource; add it");
        } else if (verb.equals("submit-from")
                && Ascii.equalsIgnoreCase(object.path("kind").asText(), "WorkflowTemplate")) {
            metadata.set("generateName", Text.in(name).plus(Text.of("-")).node());
            workflow.putObject("spec").putObject("workflowTemplateRef").set("name", name);
            if (object.has("spec")) {
                operation.warn(
                        "submit-from reads only the resource's name, so its spec is left out, as in Argo; pass parameters with -p in args");
            }
            SubmitOptions.apply(trigger.get("args"), workflow);
            return target("Create", source.with(workflow));
        }
        trigger.lacks("args", SubmitOptions.NEAREST);
        metadata.set("name", name);
        workflow.set(
                "spec",
                switch (verb) {
                    case "suspend" -> Nodes.object("suspend", true);
                    case "stop" -> Nodes.object("shutdown", "Stop");
                    case "terminate" -> Nodes.object("shutdown", "Terminate");
                    case "submit-from" ->
                        throw operation.refuse(
                                "Hermes cannot copy a CronWorkflow; move its workflowSpec to a WorkflowTemplate, and submit from that");
                    default ->
                        throw operation.refuse("only the argo command can " + verb
                                + " a Workflow; call the Argo Server's API with an http executor");
                });
        return target("Patch", source.with(workflow));
    }

    private Target target(String operation, Field filled) {
        WorkflowScripts.passParametersInEnv(filled);
        JsonNode object = filled.node();
        // Kubernetes ignores generateName beside a name, and Hermes refuses the two together.
        if (filled.get("metadata").get("name").isSet()) {
            ((ObjectNode) object.get("metadata")).remove("generateName");
        }
        ObjectNode executor =
                Nodes.object("serviceAccountName", account, "operation", Nodes.unless(operation, "Create"));
        return new Target(
                Nodes.object("kubernetes", executor),
                Nodes.object("body", Nodes.object("json", Text.templates(object, operation.equals("Patch")))));
    }

    private Field object(Field trigger) {
        Field source = trigger.get("source").only("s3 inline file url configmap git resource");
        Field object = source.get("resource");
        if (source.get("inline").isSet()) {
            object = parse(source.get("inline"), source.get("inline").text());
        } else if (source.get("configmap").isSet()) {
            Field selector = source.get("configmap").only("name key optional");
            String name = selector.get("name").required();
            object = parse(
                    selector,
                    input.named("ConfigMap", namespace, name).stream()
                            .map(map -> map.node()
                                    .path("data")
                                    .path(selector.get("key").required()))
                            .filter(JsonNode::isTextual)
                            .findFirst()
                            .orElseThrow(() -> selector.refuse("a route holds the object itself; add the ConfigMap "
                                    + name + " to --sources, or paste the object under source.resource"))
                            .asText());
            selector.warn("the route holds a copy of the object, and does not follow the ConfigMap");
        } else if (!object.node().isObject()) {
            throw source.refuse(
                    "Hermes fetches no object from git, S3, a URL or a file; paste the object under source.resource");
        }
        return parameters.apply(trigger.get("parameters"), object);
    }

    private static Field parse(Field field, String yaml) {
        List<Document> documents = YamlReader.read("", yaml, finding -> {
            throw field.refuse("line " + finding.line() + " of the object: " + finding.message());
        });
        if (documents.size() != 1 || !documents.get(0).root().isObject()) {
            throw field.refuse("this must hold exactly one object");
        }
        return field.with(documents.get(0).root());
    }
}
