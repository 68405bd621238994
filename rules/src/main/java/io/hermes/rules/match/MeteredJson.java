package io.hermes.rules.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ForwardingMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Decimal;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows plain JSON values as Jackson's nodes without copying them, and pays for each part that is read. */
final class MeteredJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int LARGEST_EXPONENT = 1000;

    private MeteredJson() {}

    static JsonNode of(@Nullable Object value, Budget budget) {
        budget.spend(1);
        if (value instanceof Map<?, ?> fields) {
            return new ObjectNode(NODES, fields(fields, budget));
        } else if (value instanceof List<?> elements) {
            return new ArrayNode(NODES, Lists.transform(elements, element -> of(element, budget)));
        } else if (value instanceof String text) {
            return text(text, budget);
        } else if (value instanceof Decimal decimal) {
            return number(decimal, budget);
        } else if (value instanceof Number whole) {
            // As Jackson reads a schema's numbers, with which these are compared.
            return whole.longValue() == whole.intValue()
                    ? NODES.numberNode(whole.intValue())
                    : NODES.numberNode(whole.longValue());
        }
        return value instanceof Boolean truth ? NODES.booleanNode(truth) : NODES.nullNode();
    }

    @SuppressWarnings("unchecked") // JSON's names are strings.
    private static Map<String, JsonNode> fields(Map<?, ?> fields, Budget budget) {
        Map<String, JsonNode> nodes = Maps.transformValues((Map<String, ?>) fields, field -> of(field, budget));
        return new ForwardingMap<>() {
            @Override
            protected Map<String, JsonNode> delegate() {
                return nodes;
            }

            @Override
            public Set<String> keySet() {
                budget.spend(size());
                return super.keySet();
            }
        };
    }

    private static JsonNode text(String text, Budget budget) {
        long steps = text.length() / Budget.CHARACTERS_A_STEP;
        budget.spend(steps);
        return new TextNode(text) {
            @Override
            public String textValue() {
                budget.spend(steps);
                return super.textValue();
            }
        };
    }

    /** A keyword such as multipleOf writes out the zeros of an exponent. */
    private static JsonNode number(Decimal decimal, Budget budget) {
        BigDecimal exact = decimal.exact();
        if (exact == null || exact.scale() > LARGEST_EXPONENT || exact.scale() < -LARGEST_EXPONENT) {
            throw new ArithmeticException("a number's exponent is beyond 1,000");
        }
        budget.spend((long) exact.precision() + Math.abs(exact.scale()));
        return exact.scale() == 0 ? NODES.numberNode(exact.toBigInteger()) : DecimalNode.valueOf(exact);
    }
}
