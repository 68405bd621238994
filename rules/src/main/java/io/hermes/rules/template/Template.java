package io.hermes.rules.template;

import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text with CEL expressions in it. What an expression gives is never read as a template again. */
public final class Template {
    // As in ${SHA}, ${sha:-main}, ${#list[@]} or ${@}.
    private static final Pattern SHELL_VARIABLE = Pattern.compile("[#!]?(\\w+|[@*#?])(\\[[@*]]|[:#%/^,@=-].*)?");

    private final String source;
    // One more than the expressions, which stand between them.
    private final List<String> literals;
    private final List<Expression> expressions;

    private Template(String source, List<String> literals, List<Expression> expressions) {
        this.source = source;
        this.literals = List.copyOf(literals);
        this.expressions = List.copyOf(expressions);
    }

    /**
     * Compiles a template.
     *
     * @throws TemplateException if an expression is not closed or not valid
     */
    public static Template compile(String source) {
        List<String> literals = new ArrayList<>();
        List<Expression> expressions = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        while (at < source.length()) {
            if (source.startsWith("$${", at)) {
                literal.append("${");
                at += 3;
            } else if (source.startsWith("${", at)) {
                int end = closingBrace(source, at);
                expressions.add(expression(source.substring(at + 2, end)));
                literals.add(literal.toString());
                literal.setLength(0);
                at = end + 1;
            } else {
                literal.append(source.charAt(at++));
            }
        }
        literals.add(literal.toString());
        return new Template(source, literals, expressions);
    }

    private static Expression expression(String source) {
        try {
            return Expression.compile(source);
        } catch (TemplateException e) {
            Matcher shell = SHELL_VARIABLE.matcher(source);
            if (!shell.matches() || Expression.NAMES.contains(shell.group(1))) {
                throw e;
            }
            throw new TemplateException(
                    e.expression(),
                    e.problem() + (e.problem().endsWith("?") ? "" : ".") + " If it is a shell's variable, write $${"
                            + source + "}");
        }
    }

    /** Renders plain text. Null and an absent optional are empty; a list or map is JSON. */
    public String render(Scope scope) {
        return render(scope, UnaryOperator.identity());
    }

    /** Renders with each expression's text encoded for its destination. The literal parts stay as written. */
    public String render(Scope scope, UnaryOperator<String> encode) {
        if (isConstant()) {
            return literals.get(0);
        }
        if (isOneExpression()) {
            return encode.apply(text(expressions.get(0).evaluate(scope)));
        }
        StringBuilder out = new StringBuilder(literals.get(0));
        for (int i = 0; i < expressions.size(); i++) {
            out.append(encode.apply(text(expressions.get(i).evaluate(scope)))).append(literals.get(i + 1));
        }
        return out.toString();
    }

    /** The expression's own value if the template is exactly one, else the text. See {@link Expression#evaluate}. */
    public @Nullable Object value(Scope scope) {
        return isOneExpression() ? expressions.get(0).evaluate(scope) : render(scope);
    }

    public boolean isConstant() {
        return expressions.isEmpty();
    }

    /** The text before, between and after the expressions. */
    public List<String> literals() {
        return literals;
    }

    public List<Expression> expressions() {
        return expressions;
    }

    /** The template as written. */
    @Override
    public String toString() {
        return source;
    }

    private boolean isOneExpression() {
        return expressions.size() == 1
                && literals.get(0).isEmpty()
                && literals.get(1).isEmpty();
    }

    static String text(@Nullable Object value) {
        if (value == null || value instanceof Optional<?>) {
            return "";
        }
        return value instanceof String || value instanceof Number || value instanceof Boolean
                ? value.toString()
                : Json.text(value);
    }

    // An expression may hold braces of its own, in map literals and in strings.
    private static int closingBrace(String source, int start) {
        int depth = 0;
        int at = start + 2;
        while (at < source.length()) {
            char c = source.charAt(at);
            if (c == '"' || c == '\'') {
                at = afterString(source, at);
                continue;
            }
            if (c == '{') {
                depth++;
            } else if (c == '}' && --depth < 0) {
                return at;
            }
            at++;
        }
        throw new TemplateException(
                source.substring(start), "the closing } or a closing quote is missing; write $${ for a literal ${");
    }

    private static int afterString(String source, int start) {
        String one = source.substring(start, start + 1);
        String quote = source.startsWith(one.repeat(3), start) ? one.repeat(3) : one;
        boolean raw = Character.toLowerCase(source.charAt(start - 1)) == 'r';
        int at = start + quote.length();
        while (at < source.length() && !source.startsWith(quote, at)) {
            at += !raw && source.charAt(at) == '\\' ? 2 : 1;
        }
        return at + quote.length();
    }
}
