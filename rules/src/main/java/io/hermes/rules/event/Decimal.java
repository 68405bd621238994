package io.hermes.rules.event;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A JSON number that is not a {@code long}. It keeps the text it arrived as, so a copy has the same digits. */
public final class Decimal extends Number {
    private static final long serialVersionUID = 1;

    private final String text;

    Decimal(String text) {
        this.text = text;
    }

    /** Written out, without an exponent. */
    public static Decimal of(BigDecimal value) {
        return new Decimal(value.toPlainString());
    }

    /** The exact value, or null when the exponent is beyond 32 bits. */
    public @Nullable BigDecimal exact() {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException exponentTooLarge) {
            return null;
        }
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public long longValue() {
        return (long) doubleValue();
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public double doubleValue() {
        return Double.parseDouble(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decimal decimal && text.equals(decimal.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @JsonValue
    @JsonRawValue
    @Override
    public String toString() {
        return text;
    }
}
