package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A part of the event that Argo would make, in terms of the event that Hermes makes of the same message. */
interface Value {

    /** A field or, for digits, an element. */
    Value child(String name);

    String cel();

    default Clause present() {
        return Clause.ALWAYS;
    }

    default boolean isText() {
        return false;
    }

    /** CEL for the value as text, with objects and lists as JSON. */
    default String asText() {
        return isText() ? cel() : "string(" + cel() + ")";
    }

    /** CEL that gives the other expression where the value is missing. */
    default String or(String otherwise) {
        return Cel.choice(present(), cel(), otherwise);
    }

    /** A test of the value: the condition where a JSONPath leads to it, and else the CEL. */
    default Clause test(String op, List<String> values, String cel) {
        return Clause.all(present(), Clause.of(cel));
    }

    static Value text(String text) {
        return new Constant(TextNode.valueOf(text));
    }

    /** Named fields, from names and values in turn. */
    static Fields fields(Object... namesAndValues) {
        Map<String, Value> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], (Value) namesAndValues[i + 1]);
        }
        return new Fields(fields);
    }

    /** No event of Argo's has this. */
    record Absent(String why) implements Value {
        static final Value NONE = new Absent("");

        @Override
        public Value child(String name) {
            return this;
        }

        @Override
        public String cel() {
            return "null";
        }

        @Override
        public Clause present() {
            return Clause.NEVER;
        }
    }

    /** Argo's event has this, and Hermes's has not. */
    record Lacking(String nearest) implements Value {
        @Override
        public Value child(String name) {
            return this;
        }

        @Override
        public String cel() {
            throw new NotImported(nearest);
        }

        @Override
        public Clause present() {
            throw new NotImported(nearest);
        }
    }

    /** A scalar that is the same for every event. */
    record Constant(JsonNode node) implements Value {
        @Override
        public Value child(String name) {
            return new Absent("it is the constant " + node);
        }

        @Override
        public String cel() {
            return node.toString();
        }

        @Override
        public boolean isText() {
            return node.isTextual();
        }
    }

    /** An object whose fields are all known, such as the one that Argo wraps around a body. */
    record Fields(Map<String, Value> fields) implements Value {
        @Override
        public Value child(String name) {
            String nearest = fields.containsKey("body") ? "; for a field of the body, write body." + name : "";
            return fields.getOrDefault(
                    name, new Absent("Argo's event has no \"" + name + "\" here, only " + fields.keySet() + nearest));
        }

        Fields with(String name, Value value) {
            Map<String, Value> changed = new LinkedHashMap<>(fields);
            changed.put(name, value);
            return new Fields(changed);
        }

        @Override
        public String cel() {
            return fields.entrySet().stream()
                    .map(field -> Cel.quote(field.getKey()) + ": "
                            + Cel.bounded(field.getValue().or("null")))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
    }

    /** A header or a query parameter, which Go holds as a list. */
    record ListOfOne(Value element) implements Value {
        @Override
        public Value child(String name) {
            return name.equals("0") ? element : new Lacking("Hermes keeps one value of each header; read element 0");
        }

        @Override
        public String cel() {
            return "[" + element.cel() + "]";
        }

        @Override
        public Clause present() {
            return element.present();
        }
    }

    /** Something whose children have rules of their own. */
    record Mapped(Value whole, Function<String, Value> children) implements Value {
        @Override
        public Value child(String name) {
            return children.apply(name);
        }

        @Override
        public String cel() {
            return whole.cel();
        }
    }
}
