package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.rules.template.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills a trigger's {@code parameters} and {@code payload} with templates, where Argo would put values. */
final class Parameters {
    /** What a dependency's event offers. */
    record Event(Value data, Value context) {}

    private static final int MAX_INDEX = 1000;

    private final Set<String> dependencies;
    private final Map<String, Event> events;
    private boolean alwaysFails;

    /** The events are those that this route has. Other dependencies belong to other alternatives. */
    Parameters(Set<String> dependencies, Map<String, Event> events) {
        this.dependencies = dependencies;
        this.events = events;
    }

    /** Whether a parameter without a default reads what no event has, so that Argo never runs the trigger. */
    boolean alwaysFails() {
        return alwaysFails;
    }

    Field apply(Field parameters, Field target) {
        JsonNode tree = target.node().deepCopy();
        for (Field parameter : parameters.items()) {
            parameter.attempt(() -> {
                parameter.only("src dest operation");
                String operation = parameter.get("operation").oneOf("overwrite", "append", "prepend");
                resolve(parameter.get("src"))
                        .ifPresent(value -> set(tree, parameter.get("dest"), old -> {
                            if (operation.equals("overwrite") || old.isMissingNode()) {
                                return value.node();
                            } else if (old.isContainerNode()) {
                                throw parameter
                                        .get("operation")
                                        .refuse(
                                                "Argo would join text to the JSON of this list or object; to add an element, end dest in .-1");
                            }
                            return (operation.equals("append") ? Text.in(old).plus(value) : value.plus(Text.in(old)))
                                    .node();
                        }));
            });
        }
        return target.with(tree);
    }

    /** An action's {@code body}. Argo sends none of the event unless the payload names it. */
    ObjectNode body(Field payload) {
        ObjectNode json = Nodes.object();
        for (Field parameter : payload.items()) {
            Optional<Text> value = parameter.attempt(
                    () -> resolve(parameter.only("src dest operation").get("src")), Optional.empty());
            if (value.isPresent() && !parameter.get("dest").isSet()) {
                return Nodes.object().put("text", value.get().template());
            }
            value.ifPresent(text -> parameter.attempt(() -> set(json, parameter.get("dest"), old -> text.node())));
        }
        return json.isEmpty() ? Nodes.object().put("text", "") : Nodes.object("json", Text.templates(json, false));
    }

    /** Nothing, if its dependency has no event here and it has no default. */
    Optional<Text> resolve(Field source) {
        source.only("dependencyName contextKey contextTemplate dataKey dataTemplate value useRawData");
        String name = source.get("dependencyName").required();
        if (!dependencies.contains(name)) {
            source.get("dependencyName")
                    .warn("there is no dependency \"" + name + "\", so this parameter reads no event, as in Argo; "
                            + Spelling.suggest(name, dependencies));
        }
        Optional<Text> fallback = source.node().hasNonNull("value")
                ? Optional.of(source.get("value").template())
                : Optional.empty();
        Event event = events.get(name);
        if (event == null) {
            return fallback;
        }
        Text text = source.attempt(() -> read(source, event, fallback), Text.ofCel(Cel.MISSING));
        if (Pattern.compile("(?<![\"\\w])headers(?![\\[.\"\\w])")
                .matcher(text.isFixed() ? "" : text.cel())
                .find()) {
            source.warn("this passes on Hermes's headers, whose names are in lower case and whose values are no lists");
        }
        return Optional.of(text);
    }

    private Text read(Field source, Event event, Optional<Text> fallback) {
        String part =
                source.get("dataKey").isSet() || source.get("dataTemplate").isSet() ? "data" : "context";
        Field key = source.get(part + "Key");
        Field template = source.get(part + "Template");
        Value from = part.equals("data") ? event.data() : event.context();
        if (!key.isSet() && !template.isSet()) {
            return fallback.orElseGet(() -> Text.ofCel("json.encode({\"context\": "
                    + event.context().cel() + ", \"data\": base64.encode(bytes(json.encode("
                    + event.data().cel() + ")))})"));
        }
        Optional<Text> byKey = key.isSet()
                ? byKey(
                        Filters.read(key, from),
                        fallback,
                        source.get("useRawData").flag())
                : fallback;
        if (!template.isSet()) {
            alwaysFails |= byKey.isEmpty();
            return byKey.orElse(Text.of(""));
        }
        GoTemplate.Output output = GoTemplate.translate(template, from);
        Text text = output.text();
        if (output.needs().equals(Clause.NEVER)) {
            throw template.refuse("this prints a field that Argo's event does not have; correct the field");
        }
        // A template that fails or gives nothing yields to the key, and then to the default.
        boolean neverEmpty = !text.fixed().isEmpty();
        Clause works = Clause.all(
                output.needs(), neverEmpty ? Clause.ALWAYS : Clause.of(Cel.operand(text.cel()) + " != \"\""));
        return byKey.isEmpty() || works.equals(Clause.ALWAYS)
                ? text
                : Text.ofCel(Cel.choice(works, text.cel(), byKey.get().cel()));
    }

    private static Optional<Text> byKey(Value value, Optional<Text> fallback, boolean raw) {
        if (value instanceof Value.Absent) {
            return fallback;
        }
        String cel = fallback.map(text -> value.or(text.cel())).orElseGet(value::cel);
        if (cel.equals(value.cel()) && (value.isText() || !raw)) {
            return Optional.of(Text.of(value));
        }
        return Optional.of(raw ? Text.raw(cel) : Text.of(Read.of(cel, value.isText() ? Holds.TEXT : Holds.ANY)));
    }

    /** Sets a path in the syntax of Go's sjson, which makes what is missing on the way. */
    private static void set(JsonNode tree, Field dest, UnaryOperator<JsonNode> change) {
        List<String> steps = GjsonPath.split(dest.required(), '.');
        if (steps.size() > 50 || !tree.isObject()) {
            throw dest.refuse("this leads nowhere; name a field of the trigger");
        }
        var unused = set(tree, steps, dest, change);
    }

    private static JsonNode set(JsonNode node, List<String> steps, Field dest, UnaryOperator<JsonNode> change) {
        if (steps.isEmpty()) {
            return change.apply(node);
        } else if (node.isPojo()) {
            throw dest.refuse("an earlier parameter has filled what this leads into; set the fields one by one");
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        boolean index = step.matches("\\d+|-1");
        if (node.isArray() || (index && !node.isObject())) {
            ArrayNode list = node.isArray() ? (ArrayNode) node : JsonNodeFactory.instance.arrayNode();
            int place = step.equals("-1")
                    ? list.size()
                    : step.matches("\\d{1,4}") ? Integer.parseInt(step) : position(list, step, dest);
            if (place > MAX_INDEX) {
                throw dest.refuse("found the index " + place + "; write one of at most " + MAX_INDEX);
            }
            JsonNode value = set(list.path(place), rest, dest, change);
            while (list.size() <= place) {
                list.addNull();
            }
            list.set(place, value);
            return list;
        }
        ObjectNode object = node.isObject() ? (ObjectNode) node : Nodes.object();
        String name = GjsonPath.name(step.replaceFirst("^:", ""));
        return object.set(name, set(object.path(name), rest, dest, change));
    }

    private static int position(ArrayNode list, String step, Field dest) {
        Matcher query = Pattern.compile("#\\((\\w+) ?==? ?\"([^\"\\\\]*)\"\\)").matcher(step);
        return IntStream.range(0, query.matches() ? list.size() : 0)
                .filter(i -> list.get(i).path(query.group(1)).asText().equals(query.group(2)))
                .findFirst()
                .orElseThrow(() -> dest.refuse(
                        "\"" + step + "\" names no element of this list; write an index, as in parameters.0.value"));
    }
}
