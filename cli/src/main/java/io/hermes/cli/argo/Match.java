package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/** Writes a route's {@code match}. */
final class Match {
    private Match() {}

    static ObjectNode of(List<String> collectors, Clause clause) {
        ObjectNode match = Nodes.object("collectors", collectors);
        List<Clause> rest = new ArrayList<>();
        for (Clause part : Clause.partsOf(clause)) {
            if (part instanceof Clause.Condition condition) {
                match.withArray("allOf").add(write(condition));
            } else if (part instanceof Clause.Not not && !conditions(not.part()).isEmpty()) {
                match.withArray("noneOf").addAll(conditions(not.part()));
            } else if (!match.has("anyOf") && !conditions(part).isEmpty()) {
                match.putArray("anyOf").addAll(conditions(part));
            } else {
                rest.add(part);
            }
        }
        return rest.isEmpty() ? match : match.put("expression", Clause.all(rest).cel());
    }

    /** The alternatives of a clause if all are conditions, and else none. */
    private static List<ObjectNode> conditions(Clause clause) {
        List<Clause> parts = clause instanceof Clause.Any any ? any.parts() : List.of(clause);
        return parts.stream().allMatch(Clause.Condition.class::isInstance)
                ? parts.stream().map(part -> write((Clause.Condition) part)).toList()
                : List.of();
    }

    private static ObjectNode write(Clause.Condition condition) {
        List<Object> values = Lists.transform(
                condition.values(), value -> value.matches("0|-?[1-9]\\d{0,8}") ? Integer.valueOf(value) : value);
        ObjectNode node = Nodes.object("field", condition.field(), "op", condition.op());
        if (condition.op().equals("in")) {
            node.set("values", Nodes.of(values));
        } else if (!values.isEmpty()) {
            node.set("value", Nodes.of(values.get(0)));
        }
        return node;
    }
}
