package io.hermes.cli.argo;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows a path in the syntax of Go's gjson, in which Argo's filters and parameters name fields. */
final class GjsonPath {
    private static final Pattern QUERY = Pattern.compile("#\\((.*)\\)(#?)");
    private static final Pattern COMPARISON =
            Pattern.compile("([\\w.-]*)\\s*(==|=|!=|!%|%|<=|>=|<|>)\\s*(\"[^\"\\\\]*\"|-?\\d+(?:\\.\\d+)?|true|false)");

    private GjsonPath() {}

    static Value follow(Value from, String path) {
        if (path.length() > 1000 || path.isEmpty()) {
            throw new NotImported("a path must have 1 to 1,000 characters");
        }
        if (split(path, ',').size() > 1) {
            throw new NotImported(
                    "gjson reads several paths only in brackets, so this finds nothing in Argo; write [" + path + "]");
        }
        Value value = from;
        for (String stage : split(path, '|')) {
            value = follow(value, split(stage, '.'), 0);
        }
        return value;
    }

    /** Splits at a mark that is not escaped, and stands in no brackets or quotes. */
    static List<String> split(String path, char mark) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        boolean quoted = false;
        for (int i = 0; i < path.length(); i += path.charAt(i) == '\\' ? 2 : 1) {
            char c = path.charAt(i);
            quoted ^= c == '"';
            depth += quoted ? 0 : "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (c == mark && depth == 0 && !quoted) {
                parts.add(path.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(path.substring(start));
        return parts;
    }

    /** The name that a step spells, unless it is a wildcard, a query or a modifier. */
    static String name(String step) {
        if (!step.replaceAll("\\\\.", "x").matches("[^*?#@!\\[{][^*?\\[]*")) {
            throw new NotImported("the import cannot translate \"" + step
                    + "\" in a path; name the field, as in body.items.0.id, or write this part in CEL");
        }
        return step.replaceAll("\\\\(.)", "$1");
    }

    private static Value follow(Value from, List<String> steps, int depth) {
        if (steps.isEmpty() || from instanceof Value.Absent) {
            return from;
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        String element = depth == 0 ? "e" : "e" + depth;
        Matcher query = QUERY.matcher(step);
        if (step.equals("#") && rest.isEmpty()) {
            return computed(list(from), "size(" + from.cel() + ")");
        } else if (step.equals("#")) {
            return each(list(from), element, rest, depth);
        } else if (query.matches()) {
            Clause holds = holds(Read.of(element, Holds.ANY), query.group(1).strip(), depth + 1);
            Value found = holds.equals(Clause.ALWAYS)
                    ? list(from)
                    : computed(list(from), Cel.call(from.cel(), "filter", element, holds.cel()));
            return query.group(2).isEmpty() ? follow(found.child("0"), rest, depth) : each(found, element, rest, depth);
        } else if (step.startsWith("[") && step.endsWith("]")) {
            String list = split(step.substring(1, step.length() - 1), ',').stream()
                    .map(path -> follow(from, path.strip()))
                    .map(part -> Cel.operand(Cel.choice(part.present(), "[" + part.cel() + "]", "[]")))
                    .collect(Collectors.joining(" + "));
            return follow(Read.of(list, Holds.ANY), rest, depth);
        }
        Value next = switch (step) {
            case "@this" -> from;
            case "@fromstr" -> computed(from, "json.decode(" + from.cel() + ")");
            case "@tostr" -> new Read("json.encode(" + from.cel() + ")", List.of(), Holds.TEXT, from.present());
            case "@flatten" -> computed(from, Cel.choice(isList(from), Cel.call(from.cel(), "flatten"), from.cel()));
            default -> from.child(name(step));
        };
        return follow(next, rest, depth);
    }

    private static Value each(Value list, String element, List<String> rest, int depth) {
        if (rest.isEmpty()) {
            return list;
        }
        Value part = follow(Read.of(element, Holds.ANY), rest, depth + 1);
        return computed(
                list, Cel.call(list.cel(), "map", element, part.present().cel(), part.cel()));
    }

    /** A query compares a field of the element, or the element itself, or asks whether a path finds anything. */
    private static Clause holds(Value element, String text, int depth) {
        Matcher query = COMPARISON.matcher(text);
        String path = query.matches() ? query.group(1) : text;
        Value field = path.isEmpty() ? element : follow(element, split(path, '.'), depth);
        if (!query.matches()) {
            if (!path.matches("[\\w.-]*(#\\(.*\\))?")) {
                throw new NotImported("the import cannot translate the query \"" + text
                        + "\"; write it in CEL, with exists or filter");
            }
            return field.present();
        }
        String operator = query.group(2).equals("=") ? "==" : query.group(2);
        String operand = query.group(3);
        if (!operator.endsWith("%")) {
            // gjson reads the operand in the type of the field.
            boolean equality = operator.equals("==") || operator.equals("!=");
            return Clause.all(
                    field.present(),
                    Clause.of(
                            equality
                                    ? field.asText() + " " + operator + " " + Cel.quote(operand.replace("\"", ""))
                                    : field.cel() + " " + operator + " " + operand));
        }
        String pattern =
                Patterns.escape(operand.replace("\"", "")).replace("\\*", ".*").replace("\\?", ".");
        Clause like = Clause.of(Cel.call(field.cel(), "matches", Cel.quote("(?s)^" + pattern + "$")));
        return Clause.all(field.present(), operator.equals("%") ? like : Clause.not(like));
    }

    /** In what is no list, such as the null that Go's senders write for an empty one, gjson finds no elements. */
    private static Value list(Value value) {
        Clause isList = isList(value);
        return isList.equals(Clause.ALWAYS)
                ? value
                : new Read(value.cel(), List.of(), Holds.ANY, Clause.all(value.present(), isList));
    }

    // Only a field of the event is in doubt. What a path has computed is a list where the next step needs one.
    private static Clause isList(Value value) {
        return value instanceof Read read && !read.steps().isEmpty()
                ? Clause.of("type(" + read.cel() + ") == list")
                : Clause.ALWAYS;
    }

    private static Value computed(Value from, String cel) {
        return new Read(cel, List.of(), Holds.ANY, from.present());
    }
}
