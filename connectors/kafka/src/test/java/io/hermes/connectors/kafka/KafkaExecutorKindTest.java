package io.hermes.connectors.kafka;

import static com.google.common.base.Strings.nullToEmpty;
import static io.hermes.testkit.Yaml.executor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.match.EventReader;
import io.hermes.testkit.Yaml;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaExecutorKindTest {
    private static final String ROUTE = Yaml.route("r", "match: {}, actions: [{name: a, executorRef: {name: out}}]");

    @Test
    void aBrokersOwnHeadersAreRendered() {
        String yaml = executor("out", """
                kafka: {bootstrapServers: ['k:9092'], topic: 't-${event_type}', headers: {shop: '${payload.shop}'}}""") + ROUTE;

        Preview sent = preview(yaml, event("{\"shop\": 1}"));

        assertThat(sent.params()).isEqualTo(Map.of("topic", "t-t", "headers.shop", "1"));
        assertThat(sent.headers()).isEqualTo(Map.of("shop", "1"));
        assertThat(preview(yaml, event("{}")).reason()).startsWith("payload.shop");
    }

    @Test
    void aKafkaTombstoneWithBinaryPartsIsShownAsItIsSent() {
        String kafka = "kafka: {bootstrapServers: ['k:9092'], topic: t, headers: {trace: '${headers.trace}'}%s}";
        Body none = Body.of(new byte[0], null);
        Message record = KafkaOriginal.note(
                Message.of(none).withKey("base64:AP8=").withHeaders(Map.of("trace", "base64:/w==")),
                new byte[] {0, -1},
                Map.of("trace", new byte[] {-1}),
                true);
        Event event =
                EventReader.plain("shop").read(record, Instant.EPOCH).get(0).event();
        Function<String, Map<String, String>> shown = more ->
                preview(executor("out", kafka.formatted(more)) + ROUTE, event).params();

        assertThat(shown.apply(""))
                .containsEntry("key", "base64:AP8=")
                .containsEntry("binary", "key, headers.trace")
                .containsEntry("tombstone", "true");
        assertThat(shown.apply(", key: other, cloudEvents: Structured"))
                .containsEntry("key", "other")
                .containsEntry("binary", "headers.trace")
                .doesNotContainKey("tombstone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                                         |                               | event | event
            key: 's${payload.shop}',     |                               | event | s1
            key: 's${payload.shop}',     |                               |       | s1
            key: '${payload.missing}',   |                               | event |
            key: '',                     |                               | event | event
                                         |                               |       |
                                         | ordering: {key: k},           | event |
            """)
    void anExplanationNamesTheKeyThatKeepsItsOrder(String settings, String ordering, String eventKey, String shown) {
        String yaml = executor("out", "kafka: {" + nullToEmpty(settings) + " bootstrapServers: ['k:9092'], topic: t}")
                + Yaml.route("r", nullToEmpty(ordering) + " match: {}, actions: [{name: a, executorRef: {name: out}}]");
        Message message =
                Message.of(Body.of("{\"shop\": 1}".getBytes(UTF_8), Body.JSON)).withKey(nullToEmpty(eventKey));
        Event event =
                EventReader.plain("shop").read(message, Instant.EPOCH).get(0).event();

        assertThat(Explainer.explain(Rules.parse(yaml), event).routes().get(0).brokerKeys())
                .isEqualTo(shown == null ? Map.of() : Map.of("a", shown));
    }

    private static Preview preview(String yaml, Event event) {
        return Explainer.explain(Rules.parse(yaml), event)
                .routes()
                .get(0)
                .actions()
                .get(0);
    }

    private static Event event(String json) {
        return EventReader.plain("shop")
                .read(Message.of(Body.of(json.getBytes(UTF_8), Body.JSON)).withType("t"), Instant.EPOCH)
                .get(0)
                .event();
    }
}
