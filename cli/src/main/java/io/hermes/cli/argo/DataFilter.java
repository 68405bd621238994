package io.hermes.cli.argo;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One of a dependency's {@code filters.data}. */
final class DataFilter {
    private static final Map<String, String> OPS = Map.of(">", "gt", ">=", "gte", "<", "lt", "<=", "lte");
    private static final Map<String, String> OPPOSITES =
            Map.of(">", "<=", ">=", "<", "<", ">=", "<=", ">", "=", "!=", "!=", "=");

    private DataFilter() {}

    static Filters.Outcome of(Field filter, Value data) {
        filter.only("path type value comparator template");
        Value found = Filters.read(filter.get("path"), data);
        String type = filter.get("type").required();
        String comparator = filter.get("comparator").oneOf("=", "!=", ">", ">=", "<", "<=");
        List<Field> values = filter.get("value").items();
        if (values.isEmpty()) {
            throw filter.get("value").refuse("Argo needs at least one value here; add it");
        } else if (found instanceof Value.Absent) {
            return new Filters.Outcome(Clause.NEVER, Clause.NEVER);
        }
        Value value = found;
        Clause readable = found.present();
        if (filter.get("template").isSet()) {
            Text text = GoTemplate.translate(filter.get("template"), Read.of(found.asText(), Holds.TEXT))
                    .text();
            value = Read.of(text.cel(), Holds.TEXT);
            readable = Clause.all(readable, Clause.of(Cel.operand(text.cel()) + " != \"\""));
        }
        Value subject = value;
        Clause passes = switch (type) {
            case "string" ->
                strings(filter, subject, comparator, filter.get("value").texts());
            case "number" ->
                Clause.any(values.stream()
                        .map(each -> number(subject, comparator, each))
                        .toList());
            case "bool" ->
                Clause.any(
                        values.stream().map(each -> bool(filter, subject, each)).toList());
            default -> throw filter.get("type").refuse("found \"" + type + "\"; write string, number or bool");
        };
        return new Filters.Outcome(Clause.all(readable, passes), readable);
    }

    private static Clause strings(Field filter, Value value, String comparator, List<String> patterns) {
        if (comparator.equals("=")) {
            return Patterns.anyFound(value, patterns);
        } else if (!comparator.equals("!=")) {
            throw filter.get("comparator")
                    .refuse("Argo compares strings only with = and !=; use type: number, or a condition with op: "
                            + OPS.get(comparator));
        } else if (patterns.size() > 1) {
            filter.get("value")
                    .warn(
                            "with !=, Argo lets an event pass if any one of these is not found, and so does the route; to exclude them all, write one pattern with |");
        }
        return Clause.any(patterns.stream()
                .map(pattern -> Clause.not(Patterns.anyFound(value, List.of(pattern))))
                .toList());
    }

    private static Clause number(Value value, String comparator, Field operand) {
        if (!operand.text().matches("[-+]?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][-+]?\\d{1,2})?")) {
            throw operand.refuse("found \"" + operand.text() + "\"; write a number");
        }
        BigDecimal number = new BigDecimal(operand.text());
        // Argo reads what is no number as 0. Where 0 passes, the route therefore rules out what does not.
        int sign = BigDecimal.ZERO.compareTo(number);
        boolean zeroPasses =
                comparator.equals("!=") ? sign != 0 : comparator.contains(sign < 0 ? "<" : sign > 0 ? ">" : "=");
        String operator = zeroPasses ? Objects.requireNonNull(OPPOSITES.get(comparator)) : comparator;
        String digits = number.stripTrailingZeros().toPlainString();
        String left = "double(" + value.cel() + ") ";
        Clause test = switch (operator) {
            case "=" -> {
                List<String> spellings =
                        Stream.of(digits, operand.text()).distinct().toList();
                yield value.test(spellings.size() == 1 ? "eq" : "in", spellings, left + "== " + number.doubleValue());
            }
            case "!=" ->
                Clause.any(
                        value.test("lt", List.of(digits), left + "< 0.0"),
                        value.test("gt", List.of(digits), left + "> 0.0"));
            default ->
                value.test(
                        Objects.requireNonNull(OPS.get(operator)),
                        List.of(digits),
                        left + operator + " " + number.doubleValue());
        };
        return zeroPasses ? Clause.not(test) : test;
    }

    private static Clause bool(Field filter, Value value, Field operand) {
        if (!operand.text().matches("[01tfTF]|true|True|TRUE|false|False|FALSE")) {
            throw operand.refuse("found \"" + operand.text() + "\"; write \"true\" or \"false\"");
        } else if (!filter.get("comparator").textOr("=").equals("=")) {
            filter.get("comparator").warn("Argo ignores the comparator of a bool, and so does the route");
        }
        boolean typed = value instanceof Read read && read.holds() == Holds.SCHEMA;
        Clause isTrue = Patterns.among(value, typed ? List.of("true") : List.of("true", "True", "1"));
        return operand.text().matches("[1tT].*") ? isTrue : Clause.not(isTrue);
    }
}
