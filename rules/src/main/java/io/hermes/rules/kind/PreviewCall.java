package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A call that is only shown.
 *
 * @param body as the action rendered it
 * @param text the action's {@code body.text}
 * @param json the action's {@code body.json}, unrendered
 */
public record PreviewCall(
        String executor,
        Scope scope,
        Map<String, Template> params,
        Body body,
        Optional<Template> text,
        Optional<JsonNode> json,
        String idempotencyKey) {
    /** Some of the action's params as plain text, in a map that may be added to. */
    public Map<String, String> rendered(Predicate<String> names) {
        return new TreeMap<>(
                Maps.transformValues(Maps.filterKeys(params, names::test), template -> template.render(scope)));
    }
}
