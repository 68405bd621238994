package io.hermes.rules.template;

import com.google.common.collect.Comparators;
import com.google.common.primitives.UnsignedLong;
import io.hermes.rules.event.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of one run of an expression. CEL has neither decimals nor integers past 64 bits, so it is given the
 * nearest double, and the exact value is found again by that object's identity.
 */
final class CelNumbers {
    private static final int MOST_DIGITS = 1000;
    private static final Pattern WHOLE = Pattern.compile("-?[1-9]\\d*");
    private static final Pattern WRITTEN = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    /** Arithmetic on two numbers is of the kind that stands later here. */
    enum Kind {
        INTEGER,
        DOUBLE,
        DECIMAL
    }

    private record Original(Decimal digits, Kind kind) {}

    private final LongConsumer spend;
    private @Nullable IdentityHashMap<Object, Original> originals;

    CelNumbers(LongConsumer spend) {
        this.spend = spend;
    }

    Number fromJson(Decimal number) {
        String text = number.toString();
        if (!WHOLE.matcher(text).matches()) {
            return standIn(number, Kind.DOUBLE);
        }
        return text.length() <= 20 ? integer(new BigInteger(text)) : standIn(number, Kind.INTEGER);
    }

    /** A number that was only copied has the digits that it came with. No other has an exponent. */
    Number toJson(Number number) {
        Original original = original(number);
        if (original != null) {
            return original.digits();
        }
        return number instanceof Long
                ? number
                : Decimal.of(number instanceof Double ? asDouble(number) : exact(number));
    }

    /** What {@code string()} gives. */
    String text(Number number) {
        if (kind(number) != Kind.DOUBLE) {
            return toJson(number).toString();
        }
        boolean special = original(number) == null && !Double.isFinite(number.doubleValue());
        return special || number.equals(-0.0)
                ? number.toString()
                : asDouble(number).toPlainString();
    }

    Kind kind(Number number) {
        Original original = original(number);
        return original != null ? original.kind() : number instanceof Double ? Kind.DOUBLE : Kind.INTEGER;
    }

    /** Whether CEL's own functions would see only an approximation of it. */
    boolean isStandIn(Object value) {
        return value instanceof Double number && kind(number) != Kind.DOUBLE;
    }

    /** A double counts as the digits that it was written with, or would be printed with. */
    BigDecimal exact(Number number) {
        Original original = original(number);
        if (original != null) {
            return parse(original.digits().toString());
        } else if (number instanceof UnsignedLong unsigned) {
            return new BigDecimal(unsigned.bigIntegerValue());
        } else if (number instanceof Double value) {
            if (!Double.isFinite(value)) {
                throw new ArithmeticException("it gave " + value + ", which JSON cannot hold");
            }
            return withOneFractionDigit(BigDecimal.valueOf(value));
        }
        return BigDecimal.valueOf(number.longValue());
    }

    Number decimal(Object value) {
        if (value instanceof Number number) {
            return of(exact(number), Kind.DECIMAL);
        } else if (value instanceof String text) {
            if (text.length() > MOST_DIGITS + 2 || !WRITTEN.matcher(text).matches()) {
                throw new IllegalArgumentException(
                        "decimal needs a text such as \"19.99\", with at most 1,000 digits and nothing around them");
            }
            return of(parse(text), Kind.DECIMAL);
        }
        throw CelFunctions.misfit("decimal", "a number or a string", value);
    }

    /** An integer from JSON is still only copied. */
    Double toDouble(Number number) {
        Original original = original(number);
        return original != null && original.kind() == Kind.INTEGER
                ? standIn(original.digits(), Kind.DOUBLE)
                : Double.valueOf(number.doubleValue());
    }

    Number round(Number number, long places) {
        if (places < -MOST_DIGITS || places > MOST_DIGITS) {
            throw tooLong();
        }
        return of(exact(number).setScale((int) places, RoundingMode.HALF_UP), Kind.DECIMAL);
    }

    /** Exact, whatever the numbers are. It is an integer if they all are. */
    Number sum(List<Number> numbers) {
        BigDecimal sum = BigDecimal.ZERO;
        for (Number number : numbers) {
            sum = bounded(sum.add(exact(number)));
        }
        return of(sum, numbers.stream().allMatch(each -> kind(each) == Kind.INTEGER) ? Kind.INTEGER : Kind.DECIMAL);
    }

    /** The operator is one of {@code + - * / %}. */
    Number calculate(char operator, Number left, Number right) {
        Kind kind = wider(left, right);
        if (kind == Kind.DOUBLE) {
            return inDoubles(operator, left.doubleValue(), right.doubleValue());
        }
        BigDecimal a = exact(left);
        BigDecimal b = exact(right);
        if (b.signum() == 0 && (operator == '/' || operator == '%')) {
            throw new ArithmeticException("/ by zero");
        }
        BigDecimal result = switch (operator) {
            case '+' -> a.add(b);
            case '-' -> a.subtract(b);
            case '*' -> a.multiply(b);
            case '/' -> kind == Kind.INTEGER ? a.divideToIntegralValue(b) : quotient(a, b);
            default -> a.remainder(b);
        };
        Number number = of(result, kind);
        boolean unsigned = left instanceof UnsignedLong && right instanceof UnsignedLong;
        return unsigned && number instanceof Long small && small >= 0 ? UnsignedLong.valueOf(small) : number;
    }

    /** Neither may be NaN. */
    int compare(Number left, Number right) {
        if (left instanceof Long a && right instanceof Long b) {
            return a.compareTo(b);
        }
        // Adding zero makes -0.0 equal to 0.0.
        return wider(left, right) == Kind.DOUBLE || isInfinite(left) || isInfinite(right)
                ? Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0)
                : exact(left).compareTo(exact(right));
    }

    Number of(BigDecimal value, Kind kind) {
        bounded(value);
        return kind == Kind.INTEGER ? integer(value.toBigInteger()) : standIn(Decimal.of(value), kind);
    }

    private Number integer(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            return value.longValue();
        }
        return value.signum() > 0 && value.bitLength() == Long.SIZE
                ? UnsignedLong.valueOf(value)
                : standIn(Decimal.of(new BigDecimal(value)), Kind.INTEGER);
    }

    private Double standIn(Decimal digits, Kind kind) {
        if (originals == null) {
            originals = new IdentityHashMap<>();
        }
        Double nearest = digits.doubleValue();
        originals.put(nearest, new Original(digits, kind));
        return nearest;
    }

    private @Nullable Original original(Number number) {
        return originals == null ? null : originals.get(number);
    }

    private boolean isInfinite(Number number) {
        return Double.isInfinite(number.doubleValue()) && !isStandIn(number);
    }

    private Kind wider(Number left, Number right) {
        return Comparators.max(kind(left), kind(right));
    }

    private BigDecimal asDouble(Number number) {
        return withOneFractionDigit(exact(number));
    }

    private BigDecimal parse(String text) {
        try {
            return bounded(new BigDecimal(text));
        } catch (NumberFormatException exponentTooLarge) {
            throw tooLong();
        }
    }

    /** An exponent costs nothing until its zeros are written out, so it is judged first. Work on digits is quadratic. */
    private BigDecimal bounded(BigDecimal value) {
        long digits = Math.max(1, (long) value.precision() - value.scale()) + Math.max(0, value.scale());
        if (digits > MOST_DIGITS) {
            throw tooLong();
        }
        spend.accept(digits * digits / 512);
        return value;
    }

    private static BigDecimal withOneFractionDigit(BigDecimal value) {
        BigDecimal shortest = value.stripTrailingZeros();
        return shortest.setScale(Math.max(1, shortest.scale()));
    }

    private static BigDecimal quotient(BigDecimal a, BigDecimal b) {
        try {
            return a.divide(b);
        } catch (ArithmeticException neverEnds) {
            return a.divide(b, MathContext.DECIMAL128);
        }
    }

    private static double inDoubles(char operator, double a, double b) {
        return switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> a / b;
            default -> a % b;
        };
    }

    private static ArithmeticException tooLong() {
        return new ArithmeticException(
                "an exact number may have 1,000 digits when it is written out, and this has more");
    }
}
