package io.hermes.cli.argo;

import com.google.common.base.Ascii;
import io.hermes.cli.argo.Value.Constant;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates the comparisons and logic that Argo's three languages for filters have in common. */
final class Expressions {
    private enum Language {
        GOVALUATE("&&", "||", "!", "== != < <= > >= =~ !~ in IN"),
        EXPR("&& and", "|| or", "! not", "== != < <= > >= matches contains startsWith endsWith in"),
        LUA("and", "or", "not", "== ~= < <= > >=");

        final String and;
        final String or;
        final String not;
        final String comparisons;

        Language(String and, String or, String not, String comparisons) {
            this.and = and;
            this.or = or;
            this.not = not;
            this.comparisons = comparisons;
        }
    }

    /** A value, or the outcome of a test. */
    private record Term(Value value, @Nullable Clause test) {
        static Term of(Clause test) {
            return new Term(Read.of(test.cel(), Holds.ANY), test);
        }
    }

    private final Language language;
    private final Tokens tokens;
    private final Function<String, Value> names;

    private Expressions(Language language, String text, Function<String, Value> names) {
        this.language = language;
        this.tokens = new Tokens(
                text,
                language == Language.GOVALUATE ? "[A-Za-z](?:\\w|\\\\.)*+|\\[[^\\]]*]" : "[A-Za-z_]\\w*",
                "write this filter in CEL, as the route's match.expression");
        this.names = names;
    }

    /** A dependency's {@code exprs}, whose fields all exist. */
    static Clause govaluate(String text, Map<String, Value> fields) {
        return new Expressions(Language.GOVALUATE, text, name -> {
                    Value field = fields.get(name.replaceAll("^\\[|]$|\\\\", ""));
                    if (field == null) {
                        throw new NotImported(
                                "there is no field named \"" + name + "\"; " + Spelling.suggest(name, fields.keySet()));
                    }
                    return field;
                })
                .whole();
    }

    /** An EventSource's {@code filter.expression}. */
    static Clause expr(String text, Value data) {
        return new Expressions(Language.EXPR, text, data::child).whole();
    }

    /** A script that returns a test, or is one {@code if} around {@code return true} and {@code return false}. */
    static Clause lua(String script, Value data) {
        var parser = new Expressions(Language.LUA, script.replaceAll("(?m)^\\s*--(?!\\[\\[).*", ""), name -> {
            if (!name.equals("event")) {
                throw new NotImported("Hermes runs no Lua; write this filter in CEL, as the route's match.expression");
            }
            return data;
        });
        Clause clause = parser.statement();
        parser.tokens.expectEnd();
        return clause;
    }

    private Clause statement() {
        if (tokens.skip("return")) {
            return test(either());
        }
        tokens.expect("if");
        Clause condition = test(either());
        tokens.expect("then");
        Clause then = statement();
        boolean hasElse = tokens.skip("else");
        Clause otherwise = hasElse ? statement() : Clause.NEVER;
        tokens.expect("end");
        if (!hasElse && tokens.peek().matches("if|return")) {
            otherwise = statement();
        } else if (!hasElse && !tokens.peek().isEmpty()) {
            throw tokens.unexpected();
        }
        return Clause.any(Clause.all(condition, then), Clause.all(Clause.not(condition), otherwise));
    }

    private Clause whole() {
        Clause clause = test(either());
        tokens.expectEnd();
        return clause;
    }

    private Term either() {
        Term term = both();
        while (skip(language.or)) {
            term = Term.of(Clause.any(test(term), test(both())));
        }
        return term;
    }

    private Term both() {
        Term term = comparison();
        while (skip(language.and)) {
            term = Term.of(Clause.all(test(term), test(comparison())));
        }
        return term;
    }

    private Term comparison() {
        Term left = arithmetic("[-+]", () -> arithmetic("[*/]", this::unary));
        String operator = tokens.peek();
        if (!skip(language.comparisons)) {
            return left;
        } else if (Ascii.equalsIgnoreCase(operator, "in")) {
            boolean round = language == Language.GOVALUATE;
            tokens.expect(round ? "(" : "[");
            List<Clause> tests = new ArrayList<>();
            do {
                tests.add(equal(left.value(), unary().value()));
            } while (tokens.skip(","));
            tokens.expect(round ? ")" : "]");
            return Term.of(Clause.any(tests));
        }
        Value right = arithmetic("[-+]", () -> arithmetic("[*/]", this::unary)).value();
        String target = cel(left.value());
        return Term.of(
                switch (operator) {
                    case "==" -> equal(left.value(), right);
                    case "!=", "~=" ->
                        isPlain(right) && language == Language.GOVALUATE
                                ? Clause.not(equal(left.value(), right))
                                : Clause.of(target + " != " + cel(right));
                    case "=~", "matches" -> Clause.of(Cel.call(target, "matches", cel(right)));
                    case "!~" -> Clause.not(Clause.of(Cel.call(target, "matches", cel(right))));
                    case "contains", "startsWith", "endsWith" -> Clause.of(Cel.call(target, operator, cel(right)));
                    default -> Clause.of(target + " " + operator + " " + cel(right));
                });
    }

    private Clause equal(Value left, Value right) {
        String cel = " == " + cel(right);
        return isPlain(right)
                ? left.test("eq", List.of(((Constant) right).node().asText()), Cel.operand(left.cel()) + cel)
                : Clause.of(cel(left) + cel);
    }

    // A condition reads its value in the field's type, so it would take "10" for 10, which these languages do not.
    private static boolean isPlain(Value value) {
        return value instanceof Constant constant
                && constant.isText()
                && !constant.node().asText().matches("true|false|null|[-+]?\\d[\\d.eE+-]*");
    }

    private Term arithmetic(String operators, Supplier<Term> operand) {
        Term term = operand.get();
        while (tokens.peek().matches(operators)) {
            String operator = tokens.take();
            String left = operator.equals("/") ? "double(" + cel(term.value()) + ")" : cel(term.value());
            term = new Term(
                    Read.of(left + " " + operator + " " + cel(operand.get().value()), Holds.ANY), null);
        }
        return term;
    }

    private Term unary() {
        if (skip(language.not)) {
            return Term.of(Clause.not(test(unary())));
        } else if (tokens.skip("-")) {
            return new Term(Read.of("-" + cel(unary().value()), Holds.ANY), null);
        } else if (tokens.skip("(")) {
            Term inner = either();
            tokens.expect(")");
            return inner;
        } else if (language == Language.GOVALUATE && tokens.atString()) {
            // Here a backslash only protects the next character, and a date becomes a number.
            String token = tokens.take();
            if (token.matches(".(\\d{4}-\\d\\d-\\d\\d|\\d\\d?:\\d\\d[AP]M).*")) {
                throw tokens.refuse("the time " + token);
            }
            return new Term(Value.text(token.substring(1, token.length() - 1).replaceAll("\\\\(.)", "$1")), null);
        } else if (language != Language.GOVALUATE && tokens.skip("nil")) {
            return new Term(Value.Absent.NONE, null);
        }
        return new Term(tokens.constant().orElseGet(this::field), null);
    }

    private Value field() {
        if (!tokens.peek().matches("(?s)[A-Za-z_].*|\\[.+")) {
            throw tokens.unexpected();
        }
        String name = tokens.take();
        if (tokens.peek().equals("(")) {
            throw tokens.refuse("the function " + name);
        }
        Value value = names.apply(name);
        while (language != Language.GOVALUATE && tokens.peek().matches("[.\\[]")) {
            if (tokens.take().equals(".")) {
                value = value.child(tokens.take());
            } else if (tokens.peek().matches("\\d{1,8}")) {
                value = value.child(
                        String.valueOf(Integer.parseInt(tokens.take()) - (language == Language.LUA ? 1 : 0)));
                tokens.expect("]");
            } else {
                value = value.child(tokens.string());
                tokens.expect("]");
            }
        }
        return value;
    }

    private Clause test(Term term) {
        Clause test = term.test();
        if (test != null) {
            return test;
        } else if (term.value() instanceof Constant constant && constant.node().isBoolean()) {
            return Clause.of(constant.node().asBoolean());
        } else if (language == Language.LUA) {
            throw tokens.refuse("a value that stands for a test");
        }
        return Clause.of(cel(term.value()));
    }

    private String cel(Value value) {
        return Cel.operand(language != Language.GOVALUATE && value instanceof Read read ? read.orNull() : value.cel());
    }

    private boolean skip(String words) {
        return tokens.skip(words.split(" "));
    }
}
