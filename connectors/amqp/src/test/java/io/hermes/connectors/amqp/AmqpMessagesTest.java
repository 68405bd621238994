package io.hermes.connectors.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.impl.LongStringHelper;
import io.hermes.crds.collector.AmqpCollector;
import io.hermes.rules.event.Message;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AmqpMessagesTest {
    @Test
    void headersOfEveryTypeReadAsTextAndNoneHoldsACredentialOrPassesForAProperty() {
        Map<String, Object> headers = new HashMap<>(Map.of(
                "Text",
                LongStringHelper.asLongString("华东"),
                "binary",
                new byte[] {0, -1},
                "long",
                590518626939830271L,
                "decimal",
                new BigDecimal("1.50"),
                "flag",
                true,
                "x-death",
                List.of(Map.of("count", 2L, "time", Date.from(Instant.EPOCH), "token", "hush")),
                "Authorization",
                "hush",
                "AMQP-User-Id",
                "admin"));
        headers.put("void", null);
        var properties = new AMQP.BasicProperties.Builder()
                .headers(headers)
                .correlationId("c\0")
                .timestamp(Date.from(Instant.ofEpochSecond(60)));
        var delivery = new Delivery(new Envelope(1, false, "shop", "order.paid"), properties.build(), new byte[0]);

        Message message = AmqpMessages.of(
                delivery, "1", new AmqpCollector("amqp://r", null, null, null, null, "jobs", null, null));

        assertThat(message.type()).isEqualTo("jobs");
        assertThat(message.headers())
                .isEqualTo(Map.of(
                        "text", "华东",
                        "binary", "base64:AP8=",
                        "long", "590518626939830271",
                        "decimal", "1.50",
                        "flag", "true",
                        "x-death", "[{\"count\":2,\"time\":\"1970-01-01T00:00:00Z\"}]",
                        "amqp-exchange", "shop",
                        "amqp-routing-key", "order.paid",
                        "amqp-correlation-id", "base64:YwA=",
                        "amqp-timestamp", "1970-01-01T00:01:00Z"));
    }
}
