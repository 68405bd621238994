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
                if (!strategy.textOr("application/merge-patch+json").equals("application/merge-patch+json")) {
                    strategy.error(
                            "Hermes's Patch is a JSON merge patch, which replaces whole lists; use operation: update, which becomes a server-side apply");
                }
                operation.warn(
                        "Argo creates an object that is missing, and Hermes fails; write operation: Apply in the executor if it may be");
                yield "Patch";
            }
        };
        return target(verb, object(trigger));
    }

    Target argoWorkflow(Field trigger) {
        trigger.only(COMMON + "args");
        trigger.lacks(
                "args",
                "Hermes does not run the argo command; set what these options would set in the Workflow itself");
        Field operation = trigger.get("operation");
        JsonNode object = object(trigger);
        JsonNode name = object.at("/metadata/name");
        ObjectNode workflow = Nodes.object("apiVersion", "argoproj.io/v1alpha1", "kind", "Workflow");
        ObjectNode metadata = workflow.putObject("metadata");
        if (object.path("metadata").has("namespace")) {
            metadata.set("namespace", object.at("/metadata/namespace"));
        }
        String verb =
                operation.oneOf("submit", "submit-from", "suspend", "stop", "terminate", "resume", "retry", "resubmit");
        if (verb.equals("submit")) {
            return target("Create", object);
        } else if (name.isMissingNode()) {
            throw operation.refuse("this needs the metadata.name of the resource; add it");
        } else if (verb.equals("submit-from")
                && Ascii.equalsIgnoreCase(object.path("kind").asText(), "WorkflowTemplate")) {
            metadata.set("generateName", Text.in(name).plus(Text.of("-")).node());
            workflow.putObject("spec").putObject("workflowTemplateRef").set("name", name);
            return target("Create", workflow);
        }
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
        return target("Patch", workflow);
    }

    private Target target(String operation, JsonNode object) {
        ObjectNode executor =
                Nodes.object("serviceAccountName", account, "operation", Nodes.unless(operation, "Create"));
        return new Target(
                Nodes.object("kubernetes", executor),
                Nodes.object("body", Nodes.object("json", Text.templates(object, operation.equals("Patch")))));
    }

    private JsonNode object(Field trigger) {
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
        Field filled = parameters.apply(trigger.get("parameters"), object);
        WorkflowScripts.passParametersInEnv(filled);
        // Kubernetes ignores generateName beside a name, and Hermes refuses the two together.
        if (filled.get("metadata").get("name").isSet()) {
            ((ObjectNode) filled.node().get("metadata")).remove("generateName");
        }
        return filled.node();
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
