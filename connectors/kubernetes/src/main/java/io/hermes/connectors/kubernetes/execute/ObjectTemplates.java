package io.hermes.connectors.kubernetes.execute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.JsonTemplate;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Renders the objects of one executor's actions. The executor and its previews both use it. */
final class ObjectTemplates {
    private static final int LONGEST_NAME = 63; // A Job's name becomes a label's value.
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][-A-Za-z0-9_.:@]{0,252}");

    private final KubernetesExecutor settings;
    // By identity, so an entry goes with its route.
    private final Cache<JsonNode, JsonTemplate> compiled =
            CacheBuilder.newBuilder().weakKeys().build();

    ObjectTemplates(KubernetesExecutor settings) {
        this.settings = settings;
    }

    /**
     * Renders an action's {@code body.json}. One that is created gets the id in its name.
     *
     * @throws TemplateException if a template fails
     * @throws RefusedException if event data would not stay data
     */
    OutgoingObject render(Optional<JsonNode> json, Scope scope, String id) {
        JsonNode source = json.orElse(MissingNode.getInstance());
        JsonTemplate template = compiled.asMap().computeIfAbsent(source, this::compile);
        var object = new OutgoingObject(ObjectFields.copy(template.render(scope)));
        if (settings.operation() == KubernetesExecutor.Operation.Create
                && !source.path("metadata").has("name")) {
            String prefix = ObjectFields.text(object.fields(), "metadata", "generateName");
            prefix = prefix.isEmpty() ? object.kind().toLowerCase(Locale.ROOT) + "-" : prefix;
            object = object.named(prefix.substring(0, Math.min(prefix.length(), LONGEST_NAME - id.length())) + id);
        }
        // It becomes part of a URL, where no name at all would mean every object.
        if (!NAME.matcher(object.name()).matches()) {
            throw new RefusedException(
                    "Invalid",
                    "\"" + Ascii.truncate(object.name(), 80, "...")
                            + "\" cannot be an object's name; use lower-case letters, digits and dashes");
        }
        return object;
    }

    /** A route may have been admitted before this executor existed, so it is checked again. */
    private JsonTemplate compile(JsonNode json) {
        ObjectNode action = JsonNodeFactory.instance.objectNode();
        action.putObject("body").set("json", json);
        Checks checks = Checks.at("action", action);
        ObjectChecks.run(Specs.tree(settings), checks);
        if (!checks.problems().isEmpty()) {
            Problem first = checks.problems().get(0);
            throw new RefusedException("Invalid", first.field() + ": " + first.message());
        }
        var values = new EventValues(Dialect.of(json));
        return JsonTemplate.compile(json, (path, template) -> {
            var place = new Place(path);
            return scope -> values.render(place, template, scope);
        });
    }
}
