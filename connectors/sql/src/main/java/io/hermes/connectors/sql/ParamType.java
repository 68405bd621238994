package io.hermes.connectors.sql;

import com.google.common.io.BaseEncoding;
import io.hermes.rules.event.Json;
import io.hermes.rules.template.Expression;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What the server expects for a param, as far as that decides how a value is written.
 *
 * @param name of the type, or of an array's elements, with domains resolved
 */
record ParamType(String name, boolean array) {
    /** The text that the server reads as this value. */
    @Nullable
    String write(String param, @Nullable Object value) throws SQLException {
        if (value == null) {
            return null;
        } else if (!array) {
            return scalar(param, value);
        } else if (value instanceof List<?> elements) {
            return array(param, elements);
        }
        throw invalid(":" + param + " is " + Expression.kindOf(value) + ", and the statement takes a list there");
    }

    private String scalar(String param, Object value) throws SQLException {
        return switch (name) {
            case "json", "jsonb" -> Json.text(value);
            case "bytea" -> {
                if (!(value instanceof String text) || !BaseEncoding.base64().canDecode(text)) {
                    throw invalid(":" + param + " is not base64, and the statement takes bytes there");
                }
                yield "\\x" + BaseEncoding.base16().encode(BaseEncoding.base64().decode(text));
            }
            // Arithmetic gives 21.0, which the server would not take for an integer.
            case "int2", "int4", "int8" ->
                value instanceof Number ? text(value).replaceFirst("\\.0+$", "") : text(value);
            default -> text(value);
        };
    }

    private static String text(Object value) {
        return value instanceof String || value instanceof Long ? value.toString() : Json.text(value);
    }

    private String array(String param, List<?> elements) throws SQLException {
        var text = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            if (element == null) {
                text.add("NULL");
            } else if (element instanceof List<?> inner && !name.equals("json") && !name.equals("jsonb")) {
                text.add(array(param, inner));
            } else {
                text.add('"' + scalar(param, element).replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
        }
        return text.toString();
    }

    private static SQLException invalid(String message) {
        return new SQLException(message, "22P02");
    }
}
