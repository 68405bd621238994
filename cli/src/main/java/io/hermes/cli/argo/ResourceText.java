package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringWriter;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a resource as the docs do: short lists and mappings on one line, and scripts as blocks. */
final class ResourceText {
    private static final int SHORT = 80;
    // The library quotes what it would misread itself. These are what kubectl misreads besides.
    private static final Pattern AMBIGUOUS = Pattern.compile("[yYnN=]|[-+]?(0[xXoObB]\\w+|[\\d_.]+([eE][-+]?\\d+)?)");

    private ResourceText() {}

    static String of(Resource resource) {
        var options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        var text = new StringWriter();
        new Yaml(options).serialize(node(resource.document()), text);
        return text.toString();
    }

    private static Node node(JsonNode json) {
        boolean flat = json.valueStream()
                .allMatch(value -> value.isValueNode() && !value.asText().contains("\n"));
        FlowStyle style = flat && json.toString().length() <= SHORT ? FlowStyle.FLOW : FlowStyle.BLOCK;
        if (json.isObject()) {
            boolean wanted = !json.has("collectors") && !json.has("text");
            return new MappingNode(
                    Tag.MAP,
                    json.propertyStream()
                            .map(field -> new NodeTuple(text(field.getKey()), node(field.getValue())))
                            .toList(),
                    wanted ? style : FlowStyle.BLOCK);
        } else if (json.isArray()) {
            return new SequenceNode(
                    Tag.SEQ, json.valueStream().map(ResourceText::node).toList(), style);
        } else if (json.isTextual()) {
            return text(json.asText());
        }
        String text = json.isNumber() ? json.decimalValue().toPlainString() : json.asText();
        Tag tag = json.isNull() ? Tag.NULL : json.isBoolean() ? Tag.BOOL : text.contains(".") ? Tag.FLOAT : Tag.INT;
        return new ScalarNode(tag, text, null, null, ScalarStyle.PLAIN);
    }

    private static Node text(String text) {
        ScalarStyle style = text.contains("\n")
                ? ScalarStyle.LITERAL
                : AMBIGUOUS.matcher(text).matches() ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.PLAIN;
        return new ScalarNode(Tag.STR, text, null, null, style);
    }
}
