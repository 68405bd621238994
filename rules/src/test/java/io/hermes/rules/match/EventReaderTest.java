package io.hermes.rules.match;

import static io.hermes.rules.Samples.NOW;
import static io.hermes.rules.Samples.json;
import static io.hermes.rules.Samples.resource;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Utf8;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EventReaderTest {
    private static List<Reading> read(String spec, Message message) {
        return Rules.parse(resource("Collector", "shop", "webhook: {verify: {type: None}}, " + spec))
                .reader("shop")
                .read(message, NOW);
    }

    @Test
    void idsComeFromTheProviderThenTheIdempotencyKeyThenChance() {
        EventReader reader = EventReader.plain("shop");
        Message keyed = Message.of(json("{}")).withHeaders(Map.of("idempotency-key", "k1"));

        assertThat(reader.read(keyed.withId("p1"), NOW).get(0).event().id()).isEqualTo("p1");
        assertThat(reader.read(keyed, NOW).get(0).event())
                .extracting(Event::id, Event::type, Event::source, Event::key)
                .containsExactly("k1", "shop", "shop", "");
        assertThat(reader.read(Message.of(json("{}")), NOW).get(0).event().id())
                .isNotEqualTo(
                        reader.read(Message.of(json("{}")), NOW).get(0).event().id());
    }

    @Test
    void templatesNameTheEventAndSeeWhatTheProviderGave() {
        Reading reading = read(
                        "event: {id: '${payload.id}', type: 'x.${event_type}', source: eu, key: '${payload.?k}', priority: '${payload.p}'}",
                        Message.of(json("{\"id\": 590518626939830271, \"p\": -3}"))
                                .withType("paid"))
                .get(0);

        assertThat(reading.problem()).isNull();
        assertThat(reading.event())
                .extracting(Event::id, Event::type, Event::source, Event::key, Event::priority)
                .containsExactly("590518626939830271", "x.paid", "eu", "", -3);
    }

    static Stream<Arguments> undecodable() {
        return Stream.of(
                Arguments.of("{", "not valid JSON"),
                Arguments.of("{}", "event.id: payload.id: payload has no field \"id\""),
                Arguments.of("{\"id\": null}", "is empty"),
                Arguments.of("{\"id\": \"" + "中".repeat(200) + "\"}", "longer than 512 bytes"),
                Arguments.of("{\"id\": \"a\\u0000\"}", "holds NUL"),
                Arguments.of("{\"id\": \"a\\ud800\"}", "surrogate"),
                Arguments.of("{\"id\": 1, \"p\": 4294967296}", "not an integer from"));
    }

    @ParameterizedTest
    @MethodSource("undecodable")
    void anUndecodableEventKeepsItsBytesAndCanBeStored(String body, String problem) {
        Reading reading = read("event: {id: '${payload.id}', priority: '${payload.?p}'}", Message.of(json(body)))
                .get(0);

        assertThat(reading.problem()).contains(problem);
        assertThat(reading.event().body().asText()).isEqualTo(body);
        assertThat(reading.event().id()).doesNotContain("\0");
        assertThat(Utf8.encodedLength(reading.event().id())).isBetween(1, Event.MAX_NAME_BYTES);
    }

    @Test
    void theSeventeenthHopIsUndecodable() {
        Message message = Message.of(json("{}"));
        assertThat(read("", message.withHeaders(Map.of("hermes-hops", "16")))
                        .get(0)
                        .problem())
                .isNull();
        assertThat(read("", message.withHeaders(Map.of("hermes-hops", "17")))
                        .get(0)
                        .problem())
                .contains("loop");
    }

    @Test
    void splitGivesEachElementItsOwnIdAndTheWholeAsEnvelope() {
        List<Reading> readings = read(
                "split: payload.all, event: {type: '${envelope.kind}'}",
                Message.of(json("{\"kind\": \"k\", \"all\": [{\"n\": 1.50}, {\"n\": 1.50}]}"))
                        .withId("m"));

        assertThat(readings)
                .extracting(r -> r.event().id() + " " + r.event().type() + " "
                        + r.event().body().asText())
                .containsExactly("m#0 k {\"n\":1.50}", "m#1 k {\"n\":1.50}");
    }

    @Test
    void aSplitThatFailsKeepsTheWholeMessage() {
        assertThat(read("split: payload", Message.of(json("{}"))))
                .singleElement()
                .extracting(Reading::problem)
                .isEqualTo("split: payload: gave an object, not a list");
        assertThat(read("split: payload", Message.of(Body.json(Collections.nCopies(10_001, 0))))
                        .get(0)
                        .problem())
                .contains("may have 10000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <o/>                 | 0 |
            <o at="1"> </o>      | 0 |
            <o><i/></o>          | 1 |
            <o><item>1</item></o> | 1 | split: payload.o.i: payload.o has no field "i"
            <o>busy</o>          | 1 | split: payload.o.i: payload.o is a string, not an object
            <p/>                 | 1 | split: payload.o.i: payload has no field "o"
            """)
    void anXmlParentWithoutChildrenIsAnEmptyBatch(String xml, int count, String problem) {
        assertThat(read("split: payload.o.i", Message.of(Body.of(xml.getBytes(UTF_8), "text/xml"))))
                .hasSize(count)
                .allSatisfy(reading -> assertThat(reading.problem()).isEqualTo(problem));
    }

    @Test
    void jsonThatIsSentAsTextNamesTheRemedy() {
        String named = "event: {id: '${payload.id}'}";
        Reading reading = read(named, Message.of(Body.text(" {\"id\": 1}"))).get(0);

        assertThat(reading.problem()).contains("format: Json");
        assertThat(FieldPath.compile("$.payload.id").whyMissing(Scope.of(reading.event())))
                .contains("format: Json");
        assertThat(read(named, Message.of(Body.text("[info] up"))).get(0).problem())
                .endsWith("not an object");
    }
}
