package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A part of the event that Argo would make, in terms of the event that Hermes makes of the same message. */
sealed interface Value {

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
                    .map(field ->
                            Cel.quote(field.getKey()) + ": " + field.getValue().or("null"))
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

    /**
     * Steps from an expression, such as {@code payload}, to something that only an event tells.
     *
     * @param guard what must hold for the base to have a value
     */
    record Read(String base, List<String> steps, Holds holds, Clause guard) implements Value {
        // Text wherever GitHub, GitLab, Bitbucket, Stripe, MinIO and Kubernetes have them.
        private static final Set<String> TEXT_FIELDS = Set.of(
                "action",
                "after",
                "before",
                "ref",
                "ref_type",
                "sha",
                "state",
                "name",
                "full_name",
                "login",
                "username",
                "namespace",
                "phase",
                "object_kind",
                "event_name",
                "title",
                "message",
                "target_branch",
                "source_branch",
                "clone_url",
                "ssh_url",
                "html_url",
                "key",
                "eventName");

        static Read of(String cel, Holds holds) {
            return new Read(cel, List.of(), holds, Clause.ALWAYS);
        }

        @Override
        public Value child(String name) {
            if (holds == Holds.TEXT && steps.isEmpty()) {
                return new Absent(
                        base.startsWith("base64")
                                ? "without jsonBody, Argo's body is base64 text"
                                : "it is text, and has no fields");
            }
            return new Read(base, Stream.concat(steps.stream(), Stream.of(name)).toList(), holds, guard);
        }

        @Override
        public boolean isText() {
            return holds == Holds.TEXT
                    || (!steps.isEmpty()
                            && (holds == Holds.TEXTS
                                    || (holds == Holds.SCHEMA && TEXT_FIELDS.contains(Iterables.getLast(steps)))));
        }

        @Override
        public String cel() {
            return steps.isEmpty() ? base : select(steps.size());
        }

        @Override
        public String or(String otherwise) {
            return steps.isEmpty()
                    ? Value.super.or(otherwise)
                    : Cel.choice(guard, select(0) + ".orValue(" + otherwise + ")", otherwise);
        }

        /** As Lua and expr read it: a missing field is null, and a missing parent is an error. */
        String orNull() {
            return steps.isEmpty() ? base : select(steps.size() - 1) + ".orValue(null)";
        }

        @Override
        public Clause present() {
            return steps.isEmpty() ? guard : condition("exists", List.of(), has());
        }

        @Override
        public Clause test(String op, List<String> values, String cel) {
            return condition(op, values, Clause.all(steps.isEmpty() ? guard : has(), Clause.of(cel)));
        }

        private Clause has() {
            boolean named = steps.stream().allMatch(Cel::isName);
            return Clause.all(
                    guard,
                    Clause.of(named ? "has(" + select(steps.size() == 1 ? 1 : 0) + ")" : select(0) + ".hasValue()"));
        }

        private Clause condition(String op, List<String> values, Clause expression) {
            if (!base.matches("payload|headers|query|key")
                    || steps.stream().anyMatch(step -> step.matches("(?s).*['\\\\].*"))) {
                return expression;
            }
            String path = steps.stream()
                    .map(step -> isIndex(step)
                            ? "[" + step + "]"
                            : step.matches("[\\w-]+") ? "." + step : "['" + step + "']")
                    .collect(Collectors.joining("", "$." + base, ""));
            return new Clause.Condition(path, op, values, expression);
        }

        // Every selection after an optional one is optional too.
        private String select(int optional) {
            StringBuilder cel = new StringBuilder(Cel.operand(base));
            for (int i = 0; i < steps.size(); i++) {
                String step = steps.get(i);
                String mark = i == optional || (i > optional && !Cel.isName(step)) ? "?" : "";
                cel.append(
                        Cel.isName(step)
                                ? "." + mark + step
                                : "[" + mark + (isIndex(step) ? step : Cel.quote(step)) + "]");
            }
            return cel.toString();
        }

        private static boolean isIndex(String step) {
            return step.matches("0|[1-9]\\d{0,8}");
        }
    }
}
