package io.hermes.rules.template;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionResolver;
import dev.cel.runtime.CelResolvedOverload;
import dev.cel.runtime.CelVariableResolver;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Decimal;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of an expression: shows JSON values to CEL without copying them, and counts what the run costs. */
final class CelEvaluation implements CelVariableResolver, CelFunctionResolver {
    private static final long COST_LIMIT = 1_000_000;
    static final String OVER_LIMIT = "it costs more than the limit of 1,000,000 steps on this event";

    private final Scope scope;
    private final CelNumbers numbers = new CelNumbers(this::spend);
    private final CelFunctions functions = new CelFunctions(this, numbers);
    private long cost;

    CelEvaluation(Scope scope) {
        this.scope = scope;
    }

    @Override
    public Optional<Object> find(String name) {
        return Optional.of(toCel(scope.get(name)));
    }

    @Override
    public Optional<CelResolvedOverload> findOverloadMatchingArgs(
            String function, Collection<String> overloads, Object[] operands) throws CelEvaluationException {
        return findOverloadMatchingArgs(function, operands);
    }

    /** The call is made here, because CEL would put a failed overload's operands into its message. */
    @Override
    @SuppressWarnings("Immutable") // The overload lives for this one call.
    public Optional<CelResolvedOverload> findOverloadMatchingArgs(String function, Object[] operands)
            throws CelEvaluationException {
        Object result;
        try {
            result = functions.call(function, operands);
        } catch (RuntimeException e) {
            throw new CelEvaluationException(String.valueOf(e.getMessage()), e);
        }
        if (result == null) {
            throw new CelEvaluationException("No matching overload for function '" + function + "': it was given "
                    + Stream.of(operands).map(CelFunctions::kindOf).collect(Collectors.joining(" and ")));
        }
        return Optional.of(CelResolvedOverload.of(
                function,
                CelFunctions.OVERLOAD,
                unused -> result,
                true,
                Collections.<Class<?>>nCopies(operands.length, Object.class)));
    }

    /** Counts a step of a loop. A long list or string costs more, since the next step may scan it. */
    void charge(CelExpr step, Object value) {
        boolean read = switch (step.getKind()) {
            case IDENT -> Character.isLetter(step.ident().name().charAt(0));
            case SELECT, COMPREHENSION -> true;
            default -> false;
        };
        int size = read && value instanceof Collection<?> list ? list.size() : 0;
        spend(1 + (value instanceof String text ? text.length() / Budget.CHARACTERS_A_STEP : size / 16));
    }

    boolean isOverLimit() {
        return cost > COST_LIMIT;
    }

    /** Turns what CEL gave into plain JSON values. */
    @Nullable
    Object result(Object value) {
        spend(0);
        return value instanceof Optional<?> optional && optional.isEmpty() ? optional : fromCel(value);
    }

    /** Writes a value as JSON. It is measured first, since it may hold one long text many times. */
    String json(Object value) {
        measure(value, CostlyCalls.MOST_GROWTH);
        return Json.text(fromCel(value));
    }

    /** Pays for writing a value, and gives what is then left of the characters that it may take. */
    private long measure(Object value, long allowed) {
        long size =
                value instanceof String text ? text.length() : value instanceof CelByteString bytes ? bytes.size() : 1;
        spend(1 + size / Budget.CHARACTERS_A_STEP);
        long left = allowed - size;
        if (left < 0) {
            throw new IllegalArgumentException("the JSON would have more than 16 million characters");
        }
        Iterable<?> parts = value instanceof Map<?, ?> fields
                ? Iterables.concat(fields.keySet(), fields.values())
                : value instanceof Optional<?> optional
                        ? optional.stream().toList()
                        : value instanceof Collection<?> list ? list : List.of();
        for (Object part : parts) {
            left = measure(part, left);
        }
        return left;
    }

    void spend(long steps) {
        cost += steps;
        scope.budget().spend(steps);
        if (isOverLimit()) {
            throw new IllegalStateException(OVER_LIMIT);
        }
    }

    Object toCel(@Nullable Object value) {
        spend(1);
        if (value == null) {
            return NullValue.NULL_VALUE;
        } else if (value instanceof Map<?, ?> fields) {
            return Maps.transformValues(fields, this::toCel);
        } else if (value instanceof List<?> elements) {
            return Lists.transform(elements, this::toCel);
        } else if (value instanceof Decimal decimal) {
            return numbers.fromJson(decimal);
        }
        return value instanceof Integer small ? Long.valueOf(small) : value;
    }

    private @Nullable Object fromCel(@Nullable Object value) {
        if (value instanceof String || value instanceof Boolean || value instanceof Long) {
            return value;
        } else if (value instanceof Number number) {
            return numbers.toJson(number);
        } else if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            map.forEach((name, field) -> fields.put(String.valueOf(name), fromCel(field)));
            return fields;
        } else if (value instanceof Collection<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list.size());
            list.forEach(element -> elements.add(fromCel(element)));
            return elements;
        } else if (value instanceof Optional<?> optional) {
            return fromCel(optional.orElse(null));

        } else if (value instanceof CelByteString bytes) {
            return Base64.getEncoder().encodeToString(bytes.toByteArray());
        } else if (value instanceof CelType type) {
            return type.name();
        }
        // Timestamps and durations, in ISO 8601.
        return value == null || value instanceof NullValue ? null : value.toString();
    }
}
