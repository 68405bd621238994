package io.hermes.rules.template;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.UnsignedLong;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelVariableResolver;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Decimal;
import io.hermes.rules.event.Scope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of an expression: shows JSON values to CEL without copying them, and counts what the run costs. */
final class CelEvaluation implements CelVariableResolver {
    private static final long COST_LIMIT = 1_000_000;
    static final String OVER_LIMIT = "it costs more than the limit of 1,000,000 steps on this event";

    private final Scope scope;
    private long cost;

    // CEL has no exact decimals. A double that comes back as the very object it was given was only copied.
    private @Nullable IdentityHashMap<Object, Decimal> originals;

    CelEvaluation(Scope scope) {
        this.scope = scope;
    }

    @Override
    public Optional<Object> find(String name) {
        return Optional.of(toCel(scope.get(name)));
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

    private void spend(long steps) {
        cost += steps;
        scope.budget().spend(steps);
        if (isOverLimit()) {
            throw new IllegalStateException(OVER_LIMIT);
        }
    }

    private Object toCel(@Nullable Object value) {
        spend(1);
        if (value == null) {
            return NullValue.NULL_VALUE;
        } else if (value instanceof Map<?, ?> fields) {
            return Maps.transformValues(fields, this::toCel);
        } else if (value instanceof List<?> elements) {
            return Lists.transform(elements, this::toCel);
        } else if (value instanceof Decimal decimal) {
            return number(decimal);
        }
        return value instanceof Integer small ? Long.valueOf(small) : value;
    }

    private Object number(Decimal decimal) {
        String text = decimal.toString();
        if (text.length() <= 20 && text.chars().allMatch(Character::isDigit)) {
            BigInteger whole = new BigInteger(text);
            if (whole.bitLength() <= Long.SIZE) {
                return UnsignedLong.valueOf(whole);
            }
        }
        if (originals == null) {
            originals = new IdentityHashMap<>();
        }
        Double nearest = decimal.doubleValue();
        originals.put(nearest, decimal);
        return nearest;
    }

    private @Nullable Object fromCel(@Nullable Object value) {
        if (value instanceof String || value instanceof Boolean || value instanceof Long) {
            return value;
        } else if (value instanceof Double number) {
            return fromDouble(number);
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
        } else if (value instanceof UnsignedLong whole) {
            return whole.bigIntegerValue();
        } else if (value instanceof CelByteString bytes) {
            return Base64.getEncoder().encodeToString(bytes.toByteArray());
        } else if (value instanceof CelType type) {
            return type.name();
        }
        // Timestamps and durations, in ISO 8601.
        return value == null || value instanceof NullValue ? null : value.toString();
    }

    private Object fromDouble(Double number) {
        Decimal original = originals == null ? null : originals.get(number);
        if (original != null) {
            return original;
        }
        if (!Double.isFinite(number)) {
            throw new ArithmeticException("it gave " + number + ", which JSON cannot hold");
        }
        return BigDecimal.valueOf(number)
                .setScale(Math.max(1, BigDecimal.valueOf(number).scale()));
    }
}
