package io.hermes.rules.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON whose strings are templates. Values are put into a tree, never into text, so none can change its structure. */
public interface JsonTemplate {
    /**
     * Gives plain JSON values. A field or element whose expression gives an empty optional is left out.
     *
     * @throws TemplateException if an expression fails on this event
     */
    @Nullable
    Object render(Scope scope);

    static JsonTemplate compile(JsonNode json) {
        return compile(json, (path, template) -> template::value);
    }

    /** The same, where {@code strings} renders each string, given the names that lead to it with * for an element. */
    static JsonTemplate compile(JsonNode json, BiFunction<List<String>, Template, JsonTemplate> strings) {
        JsonTemplate root = node(json, List.of(), strings);
        return scope -> {
            Object value = root.render(scope);
            return value instanceof Optional<?> ? null : value;
        };
    }

    private static JsonTemplate node(
            JsonNode json, List<String> path, BiFunction<List<String>, Template, JsonTemplate> strings) {
        if (json.isTextual()) {
            return strings.apply(path, Template.compile(json.textValue()));
        } else if (json.isObject()) {
            return object(json, (name, field) -> node(field, plus(path, name), strings));
        } else if (json.isArray()) {
            return array(json, element -> node(element, plus(path, "*"), strings));
        }
        Object constant = Json.read(json.toString().getBytes(UTF_8));
        return scope -> constant;
    }

    private static JsonTemplate object(JsonNode json, BiFunction<String, JsonNode, JsonTemplate> compile) {
        Map<String, JsonTemplate> templates = new LinkedHashMap<>();
        json.forEachEntry((name, field) -> templates.put(name, compile.apply(name, field)));
        return scope -> {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            templates.forEach((name, template) -> {
                Object value = template.render(scope);
                if (!(value instanceof Optional<?>)) {
                    fields.put(name, value);
                }
            });
            return fields;
        };
    }

    private static JsonTemplate array(JsonNode json, Function<JsonNode, JsonTemplate> compile) {
        List<JsonTemplate> templates = json.valueStream().map(compile).toList();
        return scope -> {
            List<@Nullable Object> elements = new ArrayList<>(templates.size());
            for (JsonTemplate template : templates) {
                Object value = template.render(scope);
                if (!(value instanceof Optional<?>)) {
                    elements.add(value);
                }
            }
            return elements;
        };
    }

    private static List<String> plus(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
