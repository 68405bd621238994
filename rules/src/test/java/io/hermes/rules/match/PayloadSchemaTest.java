package io.hermes.rules.match;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.Samples;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Message;
import io.hermes.testkit.Target;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadSchemaTest {
    private static Rules rules(String collector) {
        return Rules.parse(Samples.resource("Collector", "shop", "webhook: {verify: {type: None}}, " + collector));
    }

    private static List<String> problems(String collector, String json) {
        return rules(collector).reader("shop").read(Message.of(Samples.json(json)), Samples.NOW).stream()
                .map(reading -> requireNonNullElse(reading.problem(), "fits"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            {required: [a, b], additionalProperties: false} | {"c": 1} | schema: payload.a: is required; payload.b: is required; payload.c: is not allowed
            {properties: {a: {items: {type: integer}}}} | {"a": [1, 2.0, 123456789012345678901234567890, 1.5]} | schema: payload.a[3]: number found, integer expected
            {items: {multipleOf: 0.01, maximum: 19.99}} | [19.99, 0.07] | fits
            {items: {enum: [1, {a: [2]}]}, uniqueItems: true} | [1, {"a": [2]}] | fits
            {uniqueItems: true} | [{"a": 1}, {"a": 1}] | schema: payload: must have only unique items
            {$ref: '#/$defs/id', $defs: {id: {pattern: '^\\u0041[0-9]+$'}}} | "A1" | fits
            {pattern: '^(a+)+$'} | "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!" | schema: payload: does not match
            {format: date-time} | "yesterday" | schema: payload: does not match the date-time pattern
            {$schema: 'http://json-schema.org/draft-07/schema#', items: [{type: string}]} | [null] | schema: payload[0]: null found
            {$schema: 'http://json-schema.org/draft-04/schema', minimum: 1, exclusiveMinimum: true} | 1 | schema: payload: must have
            {items: {multipleOf: 3}} | [1e999999999] | schema: payload: a number's exponent is beyond 1,000
            {$ref: '#'} | 1 | schema: payload: the check goes too deep
            """)
    void namesEachFieldThatDoesNotFit(String schema, String json, String expected) {
        assertThat(problems("schema: " + schema, json))
                .singleElement()
                .asString()
                .startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            {properties: {a: {type: text}}} | not a valid JSON Schema: schema.properties.a.type
            {pattern: '(?=a)'} | RE2
            {properties: {a: {$ref: '#/$defs/absent'}}} | a $ref must lead to a part of this schema
            {$ref: 'classpath:io/hermes/rules/testing/test.yaml'} | nothing is fetched
            {$schema: mine} | leave it out for 2020-12
            """)
    void aSchemaWithAMistakeIsRefused(String schema, String message) {
        assertThatThrownBy(() -> rules("schema: " + schema)).hasMessageContaining(message);
    }

    @Test
    void nothingIsFetched() {
        try (var server = new Target()) {
            for (String schema : List.of(
                    "{properties: {a: {$ref: '%s/a'}}}",
                    "{$id: '%s/root', items: {$ref: a}}",
                    "{items: {$dynamicRef: '%s/a#b'}}",
                    "{items: {$id: inner, $schema: '%s/meta'}}")) {
                assertThatThrownBy(() -> rules("schema: " + schema.formatted(server.url())), "%s", schema)
                        .hasMessageContaining("spec.schema");
            }
            assertThat(server.requests()).isEmpty();
        }
    }

    @Test
    void referencesThatMultiplyRunOutOfSteps() {
        String levels = IntStream.range(0, 40)
                .mapToObj(
                        n -> "d%d: {allOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%d'}]}".formatted(n, n + 1, n + 1))
                .collect(Collectors.joining(", "));
        assertThat(problems("schema: {$ref: '#/$defs/d0', $defs: {" + levels + ", d40: {}}}", "1"))
                .singleElement()
                .asString()
                .contains("too many steps");
    }

    @Test
    void eachElementOfASplitIsCheckedAlone() {
        assertThat(problems(
                        "split: payload, event: {id: '${payload.id}'}, schema: {required: [id]}", "[{\"id\": 1}, {}]"))
                .containsExactly(
                        "fits", "schema: payload.id: is required; event.id: payload.id: payload has no field \"id\"");
    }
}
