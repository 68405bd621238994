package io.hermes.runtime.history;

import io.hermes.rules.event.Decimal;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.FieldPath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that a person looks for at a path. What is typed has no type, so 4711 finds the number and the text. */
final class FieldValue {
    private final FieldPath path;
    private final String typed;
    private final @Nullable BigDecimal number;

    FieldValue(String field, String typed) {
        try {
            path = FieldPath.compile(field);
        } catch (IllegalArgumentException e) {
            throw new BadQuery("field is \"" + field + "\": " + e.getMessage());
        }
        this.typed = typed;
        number = typed.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d{1,6})?") ? new BigDecimal(typed) : null;
    }

    boolean isInBody() {
        return path.toString().startsWith("$['payload']");
    }

    boolean isIn(Event event) {
        return path.anyMatch(Scope.of(event), this::is);
    }

    private boolean is(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().anyMatch(this::is);
        } else if (value instanceof Number other && number != null) {
            BigDecimal exact =
                    other instanceof Decimal decimal ? decimal.exact() : BigDecimal.valueOf(other.longValue());
            return exact != null && exact.compareTo(number) == 0;
        }
        return !(value instanceof Map)
                && (typed.equals(String.valueOf(value))
                        || (value instanceof String && typed.equals("\"" + value + "\"")));
    }
}
