package io.hermes.cli.argo;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    public Read {
        base = Cel.bounded(base);
    }

    static Read of(String cel, Holds holds) {
        return new Read(cel, List.of(), holds, Clause.ALWAYS);
    }

    @Override
    public Value child(String name) {
        if (holds == Holds.TEXT && steps.isEmpty()) {
            return new Value.Absent(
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
                guard, Clause.of(named ? "has(" + select(steps.size() == 1 ? 1 : 0) + ")" : select(0) + ".hasValue()"));
    }

    private Clause condition(String op, List<String> values, Clause expression) {
        if (!base.matches("payload|headers|query|key")
                || steps.stream().anyMatch(step -> step.matches("(?s).*['\\\\].*"))) {
            return expression;
        }
        String path = steps.stream()
                .map(step ->
                        isIndex(step) ? "[" + step + "]" : step.matches("[\\w-]+") ? "." + step : "['" + step + "']")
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
                    Cel.isName(step) ? "." + mark + step : "[" + mark + (isIndex(step) ? step : Cel.quote(step)) + "]");
        }
        return cel.toString();
    }

    private static boolean isIndex(String step) {
        return step.matches("0|[1-9]\\d{0,8}");
    }
}
