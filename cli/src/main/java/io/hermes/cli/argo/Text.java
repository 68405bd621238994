package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fixed text and expressions in turn, on their way to a template.
 *
 * @param raw whether its one expression keeps the type of its value
 */
record Text(List<Part> parts, boolean raw) {
    /** Fixed text if there is no value. */
    record Part(String text, @Nullable Value value) {}

    static Text of(String text) {
        return new Text(text.isEmpty() ? List.of() : List.of(new Part(text, null)), false);
    }

    static Text of(Value value) {
        return value instanceof Value.Constant constant
                ? of(constant.node().asText())
                : new Text(List.of(new Part("", value)), false);
    }

    static Text ofCel(String cel) {
        return of(Read.of(cel, Holds.TEXT));
    }

    static Text raw(String cel) {
        return new Text(ofCel(cel).parts(), true);
    }

    /** What a scalar holds, or what {@link #node} has put in its place. */
    static Text in(JsonNode node) {
        return node instanceof POJONode pojo ? (Text) pojo.getPojo() : of(node.isNull() ? "" : node.asText());
    }

    JsonNode node() {
        return isFixed() ? TextNode.valueOf(fixed()) : new POJONode(this);
    }

    boolean isFixed() {
        return parts.stream().allMatch(part -> part.value() == null);
    }

    String fixed() {
        return parts.stream().map(Part::text).collect(Collectors.joining());
    }

    Text plus(Text other) {
        return new Text(Stream.concat(parts.stream(), other.parts().stream()).toList(), false);
    }

    String cel() {
        return isFixed()
                ? Cel.quote(fixed())
                : parts.stream()
                        .map(part -> part.value() == null
                                ? Cel.quote(part.text())
                                : part.value().asText())
                        .map(cel -> parts.size() == 1 ? cel : Cel.operand(cel))
                        .collect(Collectors.joining(" + "));
    }

    /** The template, for a place that takes only text. */
    String template() {
        StringBuilder template = new StringBuilder();
        String fixed = "";
        for (Part part : parts) {
            Value value = part.value();
            fixed += part.text();
            if (value != null) {
                // A dollar before an expression would turn it into the escape.
                template.append(escape(fixed).replaceAll("\\$+\\z", "\\${\"$0\"}"))
                        .append("${" + value.cel() + "}");
                fixed = "";
            }
        }
        return template + escape(fixed);
    }

    /** The same JSON with every string as a template. A null is left out, as Kubernetes does, unless it is wanted. */
    static JsonNode templates(JsonNode node, boolean withNulls) {
        if (node.isObject()) {
            ObjectNode object = Nodes.object();
            node.forEachEntry((name, value) -> {
                if (withNulls || !value.isNull()) {
                    object.set(name, value.isNull() ? TextNode.valueOf("${null}") : templates(value, withNulls));
                }
            });
            return object;
        } else if (node.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(node.valueStream()
                            .map(value -> templates(value, withNulls))
                            .toList());
        } else if (!node.isTextual() && !node.isPojo()) {
            return node;
        }
        // In JSON, a lone expression keeps its type, and Argo sends text.
        Text text = in(node);
        boolean lone = node.isPojo() && text.parts().size() == 1 && !text.raw();
        return TextNode.valueOf(lone ? "${" + text.cel() + "}" : text.template());
    }

    private static String escape(String text) {
        return text.replace("${", "$${");
    }
}
