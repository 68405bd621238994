package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.function.BiConsumer;

/** Finds fields in a spec by a pattern such as {@code actions.*.when}, where {@code **} is everything below. */
public final class Fields {
    private Fields() {}

    /** Gives each match with its field, as {@code spec.actions[0].when}. */
    public static void forEach(JsonNode spec, String pattern, BiConsumer<String, JsonNode> found) {
        forEach("spec", spec, pattern, found);
    }

    static void forEach(String field, JsonNode node, String pattern, BiConsumer<String, JsonNode> found) {
        visit(field, node, Splitter.on('.').splitToList(pattern), found);
    }

    private static void visit(String field, JsonNode node, List<String> steps, BiConsumer<String, JsonNode> found) {
        if (node.isMissingNode() || node.isNull()) {
            return;
        }
        if (steps.isEmpty() || steps.get(0).equals("**")) {
            found.accept(field, node);
        }
        if (steps.isEmpty()) {
            return;
        }
        String step = steps.get(0);
        List<String> rest = step.equals("**") ? steps : steps.subList(1, steps.size());
        if (!step.startsWith("*")) {
            visit(field + "." + step, node.path(step), rest, found);
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                visit(field + "[" + i + "]", node.get(i), rest, found);
            }
        } else {
            node.forEachEntry((name, child) -> visit(field + "." + name, child, rest, found));
        }
    }
}
