package io.hermes.rules.template;

import com.google.common.base.Preconditions;
import io.hermes.rules.event.Scope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled CEL expression. */
public sealed interface Expression permits FieldLookup, CelExpression {
    /** Every name that an expression may use somewhere. */
    List<String> NAMES = Stream.concat(Scope.EVENT_NAMES.stream(), Stream.of("steps", "events", Scope.IDEMPOTENCY_KEY))
            .toList();

    /**
     * Compiles an expression. One that only selects a field needs no CEL engine, and most do no more.
     *
     * @throws TemplateException if it is not valid
     */
    static Expression compile(String source) {
        String stripped = source.strip();
        if (stripped.isEmpty()) {
            throw new TemplateException("${}", "the expression is empty");
        }
        Expression lookup = FieldLookup.parse(stripped);
        return lookup != null ? lookup : CelExpression.compile(stripped);
    }

    /**
     * Compiles an expression that also sees names of its own, which {@link Scope#with} supplies.
     *
     * @throws TemplateException if it is not valid
     */
    static Expression compile(String source, List<String> ownNames) {
        return CelExpression.compile(source.strip(), ownNames);
    }

    /**
     * Compiles a condition that sees one name of its own, and nothing of an event.
     *
     * @throws IllegalArgumentException or TemplateException if it is not valid
     */
    static Expression condition(String source, String name) {
        Preconditions.checkArgument(
                !source.strip().startsWith("${"), "this is CEL, not a template; remove the ${ and }");
        Expression condition = compile(source, List.of(name));
        condition
                .names()
                .forEach(other -> Preconditions.checkArgument(
                        other.equals(name), "\"%s\" does not exist here; use %s", other, name));
        condition
                .kind()
                .ifPresent(kind -> Preconditions.checkArgument(
                        kind.equals("a boolean"), "it gives %s, and a boolean is needed", kind));
        return condition;
    }

    /**
     * Gives a plain JSON value, or {@link Optional#empty()} for an optional that has none.
     *
     * @throws TemplateException if it fails on this event
     */
    @Nullable
    Object evaluate(Scope scope);

    /** The top-level names that it reads. */
    Set<String> names();

    /** The lookups in it, such as {@code payload.order.id}, which show a person what it saw. */
    List<Expression> lookups();

    /** The name and the keys that it follows, if it is only a lookup. A list's index is a number. */
    default List<Object> path() {
        return List.of();
    }

    /** The kind of value it gives, in the words of {@link #kindOf}, if that is known before any event is. */
    Optional<String> kind();

    /** Evaluates a condition. Anything but true or false is a failure. */
    default boolean test(Scope scope) {
        Object value = evaluate(scope);
        if (value instanceof Boolean holds) {
            return holds;
        }
        throw new TemplateException(toString(), "gave " + kindOf(value) + ", not true or false");
    }

    /** Names a value's JSON type, for messages. */
    static String kindOf(@Nullable Object value) {
        if (value == null || value instanceof Optional<?>) {
            return "null";
        } else if (value instanceof Map<?, ?>) {
            return "an object";
        } else if (value instanceof List<?>) {
            return "a list";
        } else if (value instanceof Number) {
            return "a number";
        }
        return value instanceof Boolean ? "a boolean" : "a string";
    }
}
