package io.hermes.cli.argo;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.hermes.cli.argo.Value.Constant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of Go templates and Sprig that CEL has an equivalent of. */
final class Sprig {
    // By name and number of arguments. $1 is the first argument, and #1 the same as text.
    private static final Map<String, String> TEXT = table("""
            lower/1 #1.lowerAscii()
            upper/1 #1.upperAscii()
            title/1 regex.extractAll(#1, r"[\\pL\\pN_]+|[^\\pL\\pN_]").map(w, w.charAt(0).upperAscii() + w.substring(1)).join("")
            trim/1 #1.trim()
            nospace/1 regex.replace(#1, r"[\\s\\pZ]", "")
            toString/1 #1
            quote/1 json.encode(#1)
            squote/1 "'" + #1 + "'"
            toJson/1 json.encode($1)
            toRawJson/1 json.encode($1)
            mustToJson/1 json.encode($1)
            b64enc/1 base64.encode(bytes(#1))
            b64dec/1 string(base64.decode(#1))
            sha256sum/1 sha256(#1)
            base/1 regex.replace(#1, "^(?:.*/)?([^/]+)/*$", r"\\1")
            replace/3 #3.replace(#1, #2)
            join/2 $2.join(#1)
            """);
    private static final Map<String, String> OTHER = table("""
            len/1 size($1)
            int/1 int($1)
            int64/1 int($1)
            atoi/1 int($1)
            float64/1 double($1)
            add/2 int($1) + int($2)
            sub/2 int($1) - int($2)
            mul/2 int($1) * int($2)
            fromJson/1 json.decode(#1)
            mustFromJson/1 json.decode(#1)
            splitList/2 #2.split(#1)
            first/1 $1[0]
            last/1 $1[size($1) - 1]
            """);
    private static final Map<String, String> TESTS = table("""
            eq/2 ?1 == ?2
            ne/2 ?1 != ?2
            lt/2 $1 < $2
            le/2 $1 <= $2
            gt/2 $1 > $2
            ge/2 $1 >= $2
            contains/2 #2.contains(#1)
            hasPrefix/2 #2.startsWith(#1)
            hasSuffix/2 #2.endsWith(#1)
            regexMatch/2 #2.matches(#1)
            hasKey/2 #2 in $1
            has/2 $1 in $2
            """);
    private static final Pattern ENCODED = Pattern.compile("base64\\.encode\\(bytes\\((string\\(payload\\))\\)\\)");

    private Sprig() {}

    static Optional<Value> call(String function, List<Value> arguments, Field template) {
        String key = function + "/" + arguments.size();
        Clause present = Clause.all(arguments.stream().map(Value::present).toList());
        if (key.matches("(lower|upper|title)/1") && arguments.get(0) instanceof Constant constant) {
            return Optional.of(Value.text(changeCase(function, constant.node().asText())));
        } else if (function.matches("lower|upper|title")) {
            template.warn("Hermes changes the case of the letters A to Z only");
        }
        if (key.equals("b64dec/1") && ENCODED.matcher(arguments.get(0).cel()).matches()) {
            return Optional.of(Read.of("string(payload)", Holds.TEXT));
        } else if (TEXT.containsKey(key) || OTHER.containsKey(key)) {
            String cel = fill(TEXT.getOrDefault(key, OTHER.get(key)), arguments);
            return Optional.of(new Read(cel, List.of(), TEXT.containsKey(key) ? Holds.TEXT : Holds.ANY, present));
        } else if (TESTS.containsKey(key)) {
            return Optional.of(test(Clause.of(fill(TESTS.get(key), arguments))));
        } else if (arguments.isEmpty()) {
            return Optional.empty();
        }
        Value first = arguments.get(0);
        Value last = arguments.get(arguments.size() - 1);
        String fixed = first instanceof Constant constant ? constant.node().asText() : null;
        return Optional.ofNullable(
                switch (function.matches("index|printf|or|and|coalesce|eq|list|dig") ? function : key) {
                    case "index", "get/2" -> index(arguments);
                    case "default/2" -> Chosen.firstTrue(List.of(last, first));
                    case "or", "coalesce" ->
                        arguments.stream().allMatch(Sprig::isTest)
                                ? test(Clause.any(Lists.transform(arguments, Sprig::truth)))
                                : Chosen.firstTrue(arguments);
                    case "and" ->
                        arguments.stream().allMatch(Sprig::isTest)
                                ? test(Clause.all(Lists.transform(arguments, Sprig::truth)))
                                : Chosen.firstFalse(arguments);
                    case "eq" ->
                        arguments.size() < 2
                                ? null
                                : test(Clause.any(arguments.stream()
                                        .skip(1)
                                        .map(other -> Clause.of(fill(TESTS.get("eq/2"), List.of(first, other))))
                                        .toList()));
                    case "list" ->
                        Read.of(
                                "[" + String.join(", ", Lists.transform(arguments, each -> each.or("null"))) + "]",
                                Holds.ANY);
                    case "dig" -> arguments.size() < 3 ? null : dig(arguments);
                    case "trimAll/2" -> fixed == null || fixed.isEmpty() ? null : text(trimAll(last, fixed), present);
                    case "not/1", "empty/1" -> test(Clause.not(truth(first)));
                    case "ternary/3" ->
                        Read.of(
                                Cel.choice(
                                        truth(last),
                                        "dyn(" + first.cel() + ")",
                                        arguments.get(1).cel()),
                                Holds.ANY);
                    case "printf" ->
                        fixed == null ? null : text(printf(fixed, arguments.subList(1, arguments.size())), present);
                    case "trimPrefix/2" ->
                        fixed == null ? null : text(replace(last, "^" + Patterns.escape(fixed), ""), present);
                    case "trimSuffix/2" ->
                        fixed == null ? null : text(replace(last, Patterns.escape(fixed) + "$", ""), present);
                    case "trunc/2" ->
                        text(
                                first.cel().matches("-[1-9]\\d*")
                                        ? fill("#2.substring(math.greatest(0, size(#2) + $1))", arguments)
                                        : substring(last, "0", first.cel()),
                                present);
                    case "substr/3" ->
                        text(substring(last, first.cel(), arguments.get(1).cel()), present);
                    case "regexFind/2" ->
                        fixed == null || Patterns.compile(fixed).groupCount() > 0
                                ? null
                                : text(fill("regex.extract(#2, #1).orValue(\"\")", arguments), present);
                    case "regexReplaceAll/3" ->
                        fixed != null && last instanceof Constant by
                                ? text(
                                        replace(
                                                arguments.get(1),
                                                fixed,
                                                by.node().asText()),
                                        present)
                                : null;
                    case "split/2" -> {
                        Value parts = new Read(fill("#2.split(#1)", arguments), List.of(), Holds.TEXTS, present);
                        yield new Value.Mapped(
                                new Value.Lacking("pick one part of the split, as in ._0"),
                                name -> name.matches("_\\d+") ? parts.child(name.substring(1)) : Value.Absent.NONE);
                    }
                    default -> null;
                });
    }

    /** Whether a template takes the value for true. */
    static Clause truth(Value value) {
        if (value instanceof Value.Absent) {
            return Clause.NEVER;
        } else if (value instanceof Chosen chosen) {
            return chosen.truth();
        } else if (isTest(value)) {
            return Clause.of(Cel.operand(value.cel()));
        }
        return value.isText()
                ? Clause.of(Cel.operand(value.or("\"\"")) + " != \"\"")
                : Clause.not(Clause.of(Cel.operand(value.or("null")) + " in [null, false, 0, \"\", [], {}]"));
    }

    private static String changeCase(String function, String text) {
        return function.equals("lower")
                ? text.toLowerCase(Locale.ROOT)
                : Pattern.compile(function.equals("upper") ? "\\pL+" : "(?<![\\pL\\pN_])\\pL")
                        .matcher(text)
                        .replaceAll(letters -> letters.group().toUpperCase(Locale.ROOT));
    }

    private static Value test(Clause clause) {
        return Read.of(clause.cel(), Holds.BOOLEAN);
    }

    private static boolean isTest(Value value) {
        return value instanceof Read read && read.holds() == Holds.BOOLEAN;
    }

    // The keys come first, then the default, then the object.
    private static @Nullable Value dig(List<Value> arguments) {
        int keys = arguments.size() - 2;
        Value found = index(Stream.concat(
                        Stream.of(arguments.get(keys + 1)), arguments.stream().limit(keys))
                .toList());
        return found == null ? null : Read.of(found.or(arguments.get(keys).cel()), Holds.ANY);
    }

    private static @Nullable String trimAll(Value value, String characters) {
        String any = characters
                .codePoints()
                .mapToObj(c -> Patterns.escape(Character.toString(c)))
                .collect(Collectors.joining("|", "(?:", ")+"));
        return replace(value, "^" + any + "|" + any + "$", "");
    }

    private static @Nullable Value index(List<Value> arguments) {
        Value value = arguments.get(0);
        for (Value key : arguments.subList(1, arguments.size())) {
            if (!(key instanceof Constant constant)) {
                return null;
            }
            value = value.child(constant.node().asText());
        }
        return value;
    }

    private static @Nullable String printf(String format, List<Value> values) {
        List<String> fixed = Splitter.onPattern("%[svd]|%\\.0f").splitToList(format);
        if (fixed.size() != values.size() + 1 || String.join("", fixed).contains("%")) {
            return null;
        }
        Text text = Text.of(fixed.get(0));
        List<String> verbs = Pattern.compile("%.")
                .matcher(format)
                .results()
                .map(MatchResult::group)
                .toList();
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            // Go reads JSON's numbers as floats, which %d does not print.
            if (verbs.get(i).equals("%d") && !value.cel().matches("(int|size)\\(.*")) {
                return null;
            }
            text = text.plus(
                            verbs.get(i).equals("%.")
                                    ? Text.ofCel("\"%.0f\".format([" + value.cel() + "])")
                                    : Text.of(value))
                    .plus(Text.of(fixed.get(i + 1)));
        }
        return text.cel();
    }

    // Sprig stops at the end of a short text, where CEL would fail.
    private static @Nullable String substring(Value value, String start, String end) {
        String text = value.asText();
        return (start + end).matches("\\d+")
                ? Cel.call(text, "substring", start, "math.least(" + end + ", size(" + text + "))")
                : null;
    }

    private static @Nullable String replace(Value value, String pattern, String replacement) {
        String groups = replacement.replace("\\", "\\\\").replaceAll("\\$(?:\\{(\\d)}|(\\d)(?!\\w))", "\\\\$1$2");
        return groups.contains("$")
                ? null
                : "regex.replace(" + value.asText() + ", " + Cel.quote(pattern) + ", " + Cel.quote(groups) + ")";
    }

    private static @Nullable Value text(@Nullable String cel, Clause present) {
        return cel == null ? null : new Read(cel, List.of(), Holds.TEXT, present);
    }

    private static String fill(@Nullable String form, List<Value> arguments) {
        return Pattern.compile("([$#?])(\\d)")
                .matcher(Objects.requireNonNull(form))
                .replaceAll(mark -> {
                    Value argument = arguments.get(Integer.parseInt(mark.group(2)) - 1);
                    return Matcher.quoteReplacement(Cel.operand(
                            switch (mark.group(1)) {
                                case "#" -> argument.asText();
                                case "?" -> argument.or(argument.isText() ? "\"\"" : "null");
                                default -> argument.cel();
                            }));
                });
    }

    private static Map<String, String> table(String lines) {
        return Splitter.on('\n')
                .omitEmptyStrings()
                .withKeyValueSeparator(Splitter.on(' ').limit(2))
                .split(lines);
    }
}
