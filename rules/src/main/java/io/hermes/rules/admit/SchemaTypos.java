package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds misspelt keywords in a collector's JSON Schema. The standard ignores them, so their checks would never run. */
final class SchemaTypos {
    private static final List<String> WITH_NAMED_SCHEMAS =
            words("properties patternProperties dependentSchemas $defs definitions");
    private static final List<String> WITH_SCHEMAS = words("items prefixItems additionalItems unevaluatedItems contains"
            + " additionalProperties unevaluatedProperties propertyNames allOf anyOf oneOf not if then else");
    private static final List<String> WITH_VALUES = words("type enum const format pattern required dependentRequired"
            + " dependencies minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems"
            + " maxItems uniqueItems minContains maxContains minProperties maxProperties $ref");
    // They check nothing, but are close to a keyword that does.
    private static final List<String> HARMLESS = words("id $id");
    private static final List<String> KEYWORDS = Stream.of(WITH_NAMED_SCHEMAS, WITH_SCHEMAS, WITH_VALUES)
            .flatMap(List::stream)
            .toList();

    private SchemaTypos() {}

    static List<Problem> in(JsonNode schema, String field) {
        List<Problem> problems = new ArrayList<>();
        for (int i = 0; schema.isArray() && i < schema.size(); i++) {
            problems.addAll(in(schema.get(i), field + "[" + i + "]"));
        }
        schema.forEachEntry((keyword, value) -> {
            String below = field + "." + keyword;
            if (WITH_NAMED_SCHEMAS.contains(keyword)) {
                value.forEachEntry((name, part) -> problems.addAll(in(part, below + "." + name)));
            } else if (WITH_SCHEMAS.contains(keyword)) {
                problems.addAll(in(value, below));
            } else if (!KEYWORDS.contains(keyword) && !HARMLESS.contains(keyword)) {
                Spelling.nearest(keyword, KEYWORDS)
                        .ifPresent(meant -> problems.add(new Problem(
                                below, "this is no keyword, so it checks nothing; did you mean \"" + meant + "\"?")));
            }
        });
        return problems;
    }

    private static List<String> words(String text) {
        return Splitter.on(' ').splitToList(text);
    }
}
