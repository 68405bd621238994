package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementRemovalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"shop": "s", "items": [{"a": 1.50}, {"a": 2}]}   | {"a":1.50}           | {"shop":"s","items":[null,{"a":2}]}
            {"page": 1, "items": [1, 2]}                      | 1                    | {"page":1,"items":[null,2]}
            {"byId": {"x": {"a": 1}, "y": {"a": 2}}}          | {"a":1}              | {"byId":{"x":null,"y":{"a":2}}}
            {"shop": {"n": "s"}, "items": [{"a": "x"}]}       | {"b":"x","shop":"s"} | {"shop":{"n":"s"},"items":[]}
            {"byId": {"x": 1, "y": 2}}                        | {"id":"x","v":1}     | {"byId":{"y":2}}
            {"shop": "s", "lines": "ann,bob"}                 | "ann"                | {"shop":"s","lines":null}
            """)
    void theElementGoesAndTheRestStays(String message, String element, String rest) {
        Body whole = Body.of(message.getBytes(UTF_8), Body.JSON);

        assertThat(ElementRemoval.without(whole, List.of(element.getBytes(UTF_8)))
                        .asText())
                .isEqualTo(rest);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"shop": {"n": "s"}, "items": [{"a": 1}, {"a": 2}]}   | {"a":1}          | {"shop":{"n":"s"},"items":[]}
            {"shop": "s", "byId": {"x": {"a": 1}, "y": {"a": 2}}} | {"a":1}          | {"shop":"s","byId":{}}
            {"shop": "s", "byId": {"x": 1, "y": 2}}               | {"id":"x","v":1} | {"shop":"s","byId":{}}
            {"shop": "s", "lines": "ann,bob"}                     | "ann"            | {"shop":"s","lines":null}
            [{"a": 1}, {"a": 2}]                                  | {"a":1}          | {}
            """)
    void anOutlineHoldsNoSibling(String message, String element, String outline) {
        assertThat(ElementRemoval.withoutSiblings(
                                Body.of(message.getBytes(UTF_8), Body.JSON),
                                Body.of(element.getBytes(UTF_8), Body.JSON))
                        .asText())
                .isEqualTo(outline);
    }

    @Test
    void jsonInAStringGoesWithAnElementThatMayHaveBeenDecodedFromIt() {
        Body message =
                Body.json(ImmutableMap.of("shop", "north", "rows", "[{\"n\": 1}, {\"n\": 2}]", "data", "W3sibiI6MX1d"));
        Body element = Body.json(Map.of("n", 1));

        assertThat(List.of(
                        ElementRemoval.without(message, List.of(element.bytes()))
                                .asText(),
                        ElementRemoval.withoutSiblings(message, element).asText()))
                .containsOnly("{\"shop\":\"north\",\"rows\":null,\"data\":null}");
    }
}
