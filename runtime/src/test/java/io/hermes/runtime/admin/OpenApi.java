package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The API's description, as the runtime serves it. */
record OpenApi(JsonNode document) {
    record Operation(String method, String path, JsonNode description) {
        boolean needsOperator() {
            return description.has("x-role");
        }
    }

    static OpenApi parse(String yaml) throws IOException {
        return new OpenApi(new YAMLMapper().readTree(yaml));
    }

    List<Operation> operations() {
        return document.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> new Operation(
                                method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue())))
                .toList();
    }

    JsonNode answerSchema(Operation operation, int status) {
        JsonNode answer = resolve(operation.description().path("responses").path(Integer.toString(status)));
        assertThat(answer.isObject())
                .as("%s documents %d", operation.path(), status)
                .isTrue();
        return answer.path("content").path("application/json").path("schema");
    }

    /** Holds a value to its schema's types, and to exactly its fields. */
    void check(String where, JsonNode value, JsonNode described) {
        JsonNode schema = resolve(described);
        if (schema.has("oneOf")) {
            check(where, value, schema.get("oneOf").get(value.isNull() ? 1 : 0));
            return;
        }
        String type = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        assertThat(schema.has("allOf") ? "object" : schema.path("type").toString())
                .as(where)
                .contains(type);
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(where).contains(value);
        }
        if (value.isArray()) {
            value.forEach(element -> check(where + "[]", element, schema.get("items")));
        }
        Map<String, JsonNode> fields = fields(schema);
        if (!fields.isEmpty() && !value.isNull()) {
            // Of a filter, any fields may be left out.
            if (!schema.has("additionalProperties")) {
                assertThat(value.fieldNames())
                        .as(where)
                        .toIterable()
                        .containsExactlyInAnyOrderElementsOf(fields.keySet());
            }
            value.forEachEntry((name, field) -> check(where + "." + name, field, fields.get(name)));
        }
    }

    private Map<String, JsonNode> fields(JsonNode schema) {
        Map<String, JsonNode> fields = new HashMap<>();
        schema.path("properties").forEachEntry(fields::put);
        schema.path("allOf").forEach(part -> fields.putAll(fields(resolve(part))));
        return fields;
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? document.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }
}
