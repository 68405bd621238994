package io.hermes.connectors.kubernetes.execute;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what is wrong with the object in an action's {@code body.json}, before any event has come. */
final class ObjectChecks {
    static final String AS_ENV =
            "pass the value in env, and read it as \"$NAME\". For a shell's own ${NAME}, write $${NAME}";

    private static final Set<String> CODE =
            Set.of("script", "source", "manifest", "podSpecPatch", "when", "expression");
    private static final Set<String> YAML_TEXTS = Set.of("manifest", "podSpecPatch");
    private static final Set<String> RUN_OR_EXPANDED = Set.of("exec", "subPathExpr");
    private static final Set<String> STRUCTURES = Set.of(
            "spec",
            "template",
            "jobTemplate",
            "containers",
            "initContainers",
            "container",
            "env",
            "volumes",
            "steps",
            "templates",
            "tasks");
    private static final Pattern API_VERSION = Pattern.compile("([a-z0-9][-a-z0-9.]*/)?v[a-z0-9]+");
    private static final Pattern KIND = Pattern.compile("[A-Z]\\w*");
    private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern OPEN_REFERENCE = Pattern.compile("(?s).*(?<!\\$)(\\$\\$)*\\$\\([^)]*");
    private static final Pattern OPEN_TAG = Pattern.compile("(?s).*(\\{\\{((?!}}).)*|\\{)");

    private final JsonNode settings;
    private final JsonNode object;
    private final Dialect dialect;
    private final Checks checks;
    private final String root;

    private ObjectChecks(JsonNode settings, JsonNode object, Checks checks, String root) {
        this.settings = settings;
        this.object = object;
        this.checks = checks;
        this.root = root;
        dialect = Dialect.of(object);
    }

    /** Takes the executor's settings, and checks whose patterns start at the action. */
    static void run(JsonNode settings, Checks action) {
        action.whole((field, spec) -> {
            JsonNode object = spec.at("/body/json");
            Checks.require(
                    object.isObject(),
                    "an executor of kind kubernetes sends the object in body.json; write it there, with its apiVersion, kind and metadata");
            new ObjectChecks(settings, object, action, field + ".body.json").run();
        });
    }

    private void run() {
        fixed("apiVersion", object.path("apiVersion"), API_VERSION, "batch/v1");
        fixed("kind", object.path("kind"), KIND, "Job");
        JsonNode namespace = object.at("/metadata/namespace");
        if (!namespace.isMissingNode() && !isTemplate(namespace)) {
            fixed("metadata.namespace", namespace, NAMESPACE, "builds");
        }
        checks.attempt(root + ".metadata", this::checkName);
        checks.attempt(root + ".kind", this::checkEnd);
        List<Place> templates = new ArrayList<>();
        checks.nodes("body.json.**", (field, node) -> {
            if (isTemplate(node)) {
                templates.add(place(field));
                checkTemplate(place(field), Template.compile(node.textValue()));
            }
        });
        // Labels and names are held to a few harmless characters.
        boolean hasParameters = dialect.hasParameters()
                && templates.stream()
                        .anyMatch(place ->
                                !place.isExpanded() && !place.isUnder(Set.of("labels", "generateName", "image")));
        checks.nodes("body.json.**", (field, node) -> {
            if (node.isObject() && Place.CONTAINERS.contains(place(field).name())) {
                new ContainerChecks(checks, field, node, hasParameters).run();
            } else if (hasParameters && node.isTextual() && !place(field).isInTextMap()) {
                ContainerChecks.PARAMETER
                        .matcher(node.textValue())
                        .results()
                        .findFirst()
                        .ifPresent(used -> checkParameter(place(field), used.group()));
            }
        });
    }

    private Place place(String field) {
        return Place.of(field.substring(root.length()));
    }

    private void fixed(String field, JsonNode value, Pattern form, String example) {
        checks.attempt(root + "." + field, () -> {
            Checks.require(!isTemplate(value), "it cannot come from an event; write it out, as in " + example);
            Checks.require(
                    form.matcher(value.asText()).matches(),
                    (value.isMissingNode() ? "it is missing" : value + " is not valid") + "; write it as in "
                            + example);
        });
    }

    private void checkName() {
        JsonNode metadata = object.path("metadata");
        Checks.require(
                metadata.isObject() || metadata.isMissingNode(),
                "write it out as an object, and take only its values from the event");
        String operation = settings.path("operation").asText("Create");
        if (!operation.equals("Create")) {
            Checks.require(
                    metadata.has("name") && !metadata.has("generateName"),
                    operation + " needs a name, and no generateName");
        } else if (metadata.has("name")) {
            Checks.require(!metadata.has("generateName"), "set either name or generateName");
            Checks.require(
                    !waits(),
                    "with waitFor: Completion each retry makes a new object, so they cannot share a name; use generateName");
        }
    }

    private void checkEnd() {
        Checks.require(
                !waits()
                        || isTemplate(object.path("kind"))
                        || settings.has("succeededWhen")
                        || settings.path("operation").asText().equals("Delete")
                        || KnownKind.of(
                                        object.path("apiVersion").asText(),
                                        object.path("kind").asText())
                                .isPresent(),
                "Hermes cannot tell when this kind has ended; give the executor succeededWhen, or waitFor: Accepted");
    }

    private boolean waits() {
        return settings.path("waitFor").asText().equals("Completion");
    }

    private void checkTemplate(Place place, Template template) {
        if (!place.isInTextMap()) {
            checkPlace(place, template);
        }
        for (String before :
                template.literals().subList(0, template.expressions().size())) {
            boolean named = (place.isExpanded() || dialect.hasParameters())
                    && OPEN_REFERENCE.matcher(before).matches();
            Checks.require(
                    !named
                            && !(dialect == Dialect.ARGO
                                    && OPEN_TAG.matcher(before).matches()),
                    "an event would choose what the reference before ${ stands for; put the expression outside it");
        }
    }

    /** A parameter must not take event text to where a template could not. */
    private static void checkParameter(Place place, String parameter) {
        Checks.require(
                !Place.IDENTITY.contains(place.name()) && !place.choosesSecret() && !place.choosesNodeFolder(),
                parameter
                        + " may be event text, which cannot choose a namespace, a hostPath, an account or a Secret; write this out");
        Checks.require(
                !YAML_TEXTS.contains(place.name()),
                parameter
                        + " may be event text, which could add any field here; write this out, and put the parameter in a container's env or args");
        Checks.require(
                !(place.isUnder(Place.CONTAINERS) && place.isUnder(RUN_OR_EXPANDED)),
                parameter
                        + " may be event text, which would be expanded or run here; put it in env, and read it as \"$NAME\"");
    }

    private void checkPlace(Place place, Template template) {
        String name = place.name();
        Checks.require(!Place.IDENTITY.contains(name), "it cannot come from an event; write it out");
        Checks.require(!place.choosesSecret(), "an event cannot choose a Secret; write this out");
        Checks.require(!place.choosesNodeFolder(), "an event cannot choose a folder of the node; write this out");
        Checks.require(!(dialect.hasParameters() && CODE.contains(name)), "event text would be run as code; " + AS_ENV);
        if (place.isUnder(Place.CONTAINERS)) {
            Checks.require(
                    !place.endsWith("env", "*", "name"),
                    "an event cannot name a variable; write the name out, and give the event's text as its value");
            Checks.require(!place.isUnder(RUN_OR_EXPANDED), "event text would be expanded or run here; " + AS_ENV);
        }
        Checks.require(
                dialect == Dialect.OTHER
                        || !STRUCTURES.contains(name)
                        || template.literals().stream().anyMatch(text -> !text.isEmpty())
                        || (dialect == Dialect.ARGO && name.equals("template") && !place.endsWith("spec", "template")),
                "it cannot come whole from an event; write it out, and take only its values from the event");
    }

    /** One that does not compile is reported as that. */
    static boolean isTemplate(JsonNode node) {
        try {
            return node.isTextual() && !Template.compile(node.textValue()).isConstant();
        } catch (TemplateException e) {
            return false;
        }
    }
}
