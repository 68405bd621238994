package io.hermes.cli.argo;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.hermes.rules.template.Regex;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Argo's patterns, which are searched for in a value's text, as the plainest test that means the same. */
final class Patterns {
    private static final Pattern LITERAL =
            Pattern.compile("(\\^?)((?:[^\\\\.^$|?*+()\\[\\]{}]|\\\\\\p{Punct})++)(\\$?)");
    private static final Pattern CHOICE = Pattern.compile("\\^\\((?:\\?:)?([\\w/|-]+)\\)\\$");
    // Anchored at something that starts no number, boolean, list or object.
    private static final Pattern ONLY_TEXT =
            Pattern.compile("\\^(?!tr?u?e?(\\W|$)|fa?l?s?e?(\\W|$))[A-Za-z/][^|?*{][^|]*");

    private Patterns() {}

    static String escape(String text) {
        return text.replaceAll("[\\\\.^$|?*+()\\[\\]{}]", "\\\\$0");
    }

    /** Holds if the value exists, and any of the patterns is found in it. */
    static Clause anyFound(Value value, List<String> given) {
        List<String> patterns =
                given.stream().flatMap(Patterns::alternatives).distinct().toList();
        List<com.google.re2j.Pattern> compiled =
                patterns.stream().map(Patterns::compile).toList();
        if (value instanceof Value.Absent) {
            return Clause.NEVER;
        } else if (value instanceof Value.Constant constant) {
            return Clause.of(compiled.stream()
                    .anyMatch(
                            pattern -> pattern.matcher(constant.node().asText()).find()));
        } else if (patterns.contains("") || patterns.contains(".*")) {
            return value.present();
        } else if (value instanceof Value.ListOfOne list
                && patterns.stream().allMatch(pattern -> pattern.matches("[\\w /:|-]+"))) {
            return anyFound(list.element(), patterns);
        }
        List<Matcher> literals =
                patterns.stream().map(LITERAL::matcher).filter(Matcher::matches).toList();
        List<String> words =
                Lists.transform(literals, literal -> literal.group(2).replaceAll("\\\\(.)", "$1"));
        boolean allLiteral = literals.size() == patterns.size();
        if (allLiteral
                && literals.stream().allMatch(literal -> op(literal).equals("eq"))
                && words.stream().noneMatch(word -> word.matches("(?s)null|[\\[{].*"))) {
            return among(value, words);
        }
        boolean single =
                allLiteral && patterns.size() == 1 && !op(literals.get(0)).equals("eq");
        String op = single ? op(literals.get(0)) : "regex";
        String operand = single
                ? words.get(0)
                : patterns.stream()
                        .map(pattern -> pattern.contains("(?") && patterns.size() > 1 ? "(?:" + pattern + ")" : pattern)
                        .collect(Collectors.joining("|"));
        String function = Map.of("regex", "matches", "prefix", "startsWith", "suffix", "endsWith")
                .getOrDefault(op, op);
        String cel = Cel.call(value.asText(), function, Cel.quote(operand));
        // These conditions read only strings, and Argo also searches numbers and the JSON of lists and objects.
        return value.isText() || patterns.stream().allMatch(ONLY_TEXT.asMatchPredicate())
                ? value.test(op, List.of(operand), cel)
                : Clause.all(value.present(), Clause.of(cel));
    }

    /** Holds if the value's text is one of the words. */
    static Clause among(Value value, List<String> words) {
        List<String> quoted = Lists.transform(words, Cel::quote);
        return words.size() == 1
                ? value.test("eq", words, value.asText() + " == " + quoted.get(0))
                : value.test("in", List.copyOf(words), value.asText() + " in " + quoted);
    }

    static com.google.re2j.Pattern compile(String pattern) {
        try {
            return Regex.compile(pattern);
        } catch (IllegalArgumentException e) {
            throw new NotImported("Argo reads this as a pattern, in which .* is any text: " + e.getMessage());
        }
    }

    private static Stream<String> alternatives(String pattern) {
        Matcher choice = CHOICE.matcher(pattern);
        return choice.matches()
                ? Splitter.on('|').splitToStream(choice.group(1)).map(word -> "^" + word + "$")
                : Stream.of(pattern);
    }

    private static String op(Matcher literal) {
        boolean end = !literal.group(3).isEmpty();
        return literal.group(1).isEmpty() ? (end ? "suffix" : "contains") : end ? "eq" : "prefix";
    }
}
