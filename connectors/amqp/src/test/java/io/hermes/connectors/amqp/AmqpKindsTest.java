package io.hermes.connectors.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmqpKindsTest {
    @ParameterizedTest
    @CsvSource({
        "amqp://rabbit_1, rabbit_1:5672, /",
        "amqps://r/, r:5671, /",
        "amqp://[::1]:1/%2F, [::1]:1, /",
        "amqp://r/a+b%20c, r:5672, a+b c"
    })
    void aUrlGivesItsAddressAndVirtualHost(String url, String address, String virtualHost) {
        assertThat(AmqpUrl.parse(url).address()).hasToString(address);
        assertThat(AmqpUrl.parse(url).virtualHost()).isEqualTo(virtualHost);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            url: 'amqp://me:hush@r', exchange: e                  | passwordSecretRef
            url: 'amqp://r:99999', exchange: e                    | up to 65535
            url: 'amqp://r/%zz', exchange: e                      | percent-encoded
            url: 'amqp://r', exchange: e, tls: {}                 | amqps://
            url: 'amqp://r', exchange: e, username: me            | together
            url: 'amqp://r', exchange: e, headers: {CC: x}        | list of routing keys
            url: 'amqp://r'                                       | neither an exchange nor a queue
            """)
    void aMistakeIsRefusedWithItsRemedy(String settings, String remedy) {
        assertThatThrownBy(() -> Rules.parse(manifests(settings, "")))
                .hasMessageContaining(remedy)
                .hasMessageNotContaining("hush");
    }

    @Test
    void anExplanationShowsWhatWouldBeSentAndWhatWouldBeRefused() {
        String yaml = manifests(
                "url: 'amqp://r', exchange: shop, routingKey: never, headers: {a: b}", "routingKey: '${payload.to}'");

        assertThat(preview(yaml, "east").params())
                .isEqualTo(Map.of("exchange", "shop", "routingKey", "east", "headers.a", "b"));
        assertThat(preview(yaml, "东".repeat(86)).reason()).contains("routing key has 258 bytes");
    }

    private static String manifests(String settings, String params) {
        return Yaml.executor("out", "amqp: {" + settings + "}")
                + Yaml.route(
                        "r", "match: {}, actions: [{name: a, executorRef: {name: out}, params: {" + params + "}}]");
    }

    private static Preview preview(String yaml, String to) {
        Event event = EventReader.plain("shop")
                .read(Message.of(Body.json(Map.of("to", to))), Instant.EPOCH)
                .get(0)
                .event();
        return Explainer.explain(Rules.parse(yaml), event)
                .routes()
                .get(0)
                .actions()
                .get(0);
    }
}
