package io.hermes.cli.argo;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates a Go template: text, fields, pipelines, variables, {@code if}, {@code with} and {@code range}. */
final class GoTemplate {
    /**
     * A template's output.
     *
     * @param needs what must hold for the fields that it prints to be there
     */
    record Output(Text text, Clause needs) {}

    private static final String NEAREST = "write this value as a Hermes template, in CEL";
    private static final Pattern ACTION =
            Pattern.compile("(?s)\\{\\{(-\\s)?((?:\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|[^}\"`]++|}(?!}))*+)}}");

    private final Field field;
    private final String source;
    private final Matcher actions;
    private final Map<String, Value> variables = new HashMap<>();
    private int position;
    private int depth;
    private boolean trim;
    // The action that ended the last block, or an empty one at the end of the text.
    private Tokens closing = tokens("");

    private GoTemplate(Field field) {
        this.field = field;
        this.source = field.text();
        this.actions = ACTION.matcher(source);
    }

    static Output translate(Field template, Value input) {
        return template.attempt(
                () -> {
                    if (template.text().length() > 8192) {
                        throw new NotImported("this has more than 8,192 characters; " + NEAREST);
                    }
                    GoTemplate parser = new GoTemplate(template);
                    Value root = Value.fields("Input", input);
                    parser.variables.put("$", root);
                    Output output = parser.block(root);
                    parser.closing.expectEnd();
                    return output;
                },
                new Output(Text.ofCel(Cel.MISSING), Clause.ALWAYS));
    }

    private Output block(Value dot) {
        Text text = Text.of("");
        List<Clause> needs = new ArrayList<>();
        while (true) {
            boolean found = actions.find(position);
            String fixed = source.substring(position, found ? actions.start() : source.length());
            if (fixed.contains("{{")) {
                throw new NotImported("a {{ is not closed; add }}");
            }
            fixed = trim ? fixed.stripLeading() : fixed;
            text = text.plus(Text.of(found && actions.group(1) != null ? fixed.stripTrailing() : fixed));
            position = found ? actions.end() : source.length();
            String body = found ? actions.group(2) : "";
            trim = body.matches("(?s).*\\s-");
            Tokens action =
                    tokens(body.strip().startsWith("/*") ? "" : body.substring(0, body.length() - (trim ? 1 : 0)));
            if (!found || action.peek().matches("end|else")) {
                closing = action;
                return new Output(text, Clause.all(needs));
            } else if (action.peek().matches("\\$\\w+") && body.contains(":=")) {
                String name = action.take();
                action.expect(":=");
                variables.put(name, whole(action, dot));
            } else if (!action.peek().isEmpty()) {
                Value value = action.skip("if")
                        ? choice(action, dot)
                        : action.skip("with")
                                ? with(action, dot)
                                : action.skip("range") ? loop(action, dot, body.contains(":=")) : whole(action, dot);
                needs.add(value.present());
                text = text.plus(Text.of(value));
            }
        }
    }

    private Value choice(Tokens action, Value dot) {
        Clause condition = Sprig.truth(whole(action, dot));
        String then = scoped(dot, Map.of());
        String otherwise = "\"\"";
        if (closing.skip("else")) {
            if (closing.skip("if")) {
                return Read.of(Cel.choice(condition, then, choice(closing, dot).cel()), Holds.TEXT);
            }
            otherwise = scoped(dot, Map.of());
        }
        closing.expect("end");
        return Read.of(Cel.choice(condition, then, otherwise), Holds.TEXT);
    }

    private Value with(Tokens action, Value dot) {
        Value value = whole(action, dot);
        String then = scoped(value, Map.of());
        String otherwise = "\"\"";
        if (closing.skip("else")) {
            closing.expectEnd();
            otherwise = scoped(dot, Map.of());
        }
        closing.expect("end");
        return Read.of(Cel.choice(Sprig.truth(value), then, otherwise), Holds.TEXT);
    }

    /** A block's text. The variables that it declares end with it. */
    private String scoped(Value dot, Map<String, Value> own) {
        Map<String, Value> outer = Map.copyOf(variables);
        variables.putAll(own);
        String text = block(dot).text().cel();
        variables.clear();
        variables.putAll(outer);
        return text;
    }

    private Value loop(Tokens action, Value dot, boolean named) {
        String element = "item" + ++depth;
        Value item = Read.of(element, Holds.ANY);
        Map<String, Value> own = named ? Map.of(action.take(), item) : Map.of();
        if (named) {
            action.expect(":=");
        }
        String list = whole(action, dot).or("[]");
        String each = scoped(item, own);
        closing.expect("end");
        return Read.of(Cel.call(Cel.call(list, "map", element, each), "join", "\"\""), Holds.TEXT);
    }

    private Value whole(Tokens action, Value dot) {
        Value value = pipeline(action, dot);
        action.expectEnd();
        return value;
    }

    private Value pipeline(Tokens action, Value dot) {
        Value value = action.peek().matches("(?!true$|false$)[a-zA-Z]\\w*")
                ? call(action, dot, List.of())
                : operand(action, dot);
        while (action.skip("|")) {
            value = call(action, dot, List.of(value));
        }
        return value;
    }

    private Value call(Tokens action, Value dot, List<Value> piped) {
        String function = action.take();
        List<Value> arguments = new ArrayList<>();
        while (!action.peek().matches("[|)]?|\\)\\..*")) {
            arguments.add(operand(action, dot));
        }
        arguments.addAll(piped);
        return Sprig.call(function, arguments, field)
                .orElseThrow(() -> action.refuse("\"" + function + "\" with these arguments"));
    }

    private Value operand(Tokens action, Value dot) {
        Optional<Value> constant = action.constant();
        if (constant.isPresent()) {
            return constant.get();
        } else if (!action.peek().matches("[.$(].*")) {
            throw action.unexpected();
        }
        Value value = action.skip("(") ? pipeline(action, dot) : dot;
        List<String> path = Splitter.on('.').splitToList(action.take());
        if (path.get(0).startsWith("$")) {
            value = Optional.ofNullable(variables.get(path.get(0)))
                    .orElseThrow(() -> action.refuse("the variable " + path.get(0)));
        }
        for (String name : path.subList(1, path.size())) {
            value = name.isEmpty() ? value : value.child(name);
        }
        if (value instanceof Value.Absent absent) {
            field.warn("in Argo, " + String.join(".", path) + " never finds anything: " + absent.why());
        }
        return value;
    }

    private static Tokens tokens(String action) {
        return new Tokens(action, "-\\d+|(?:\\$\\w*+|\\))(?:\\.\\w+)*+|(?:\\.\\w+)++|[A-Za-z]\\w*", NEAREST);
    }
}
