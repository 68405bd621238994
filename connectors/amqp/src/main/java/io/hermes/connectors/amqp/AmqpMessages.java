package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import io.hermes.crds.collector.AmqpCollector;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerText;
import io.hermes.rules.webhook.Credentials;
import io.hermes.runtime.broker.Incoming;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a delivery's properties and typed headers as text. */
final class AmqpMessages {
    private static final String OWN = "amqp-";

    private AmqpMessages() {}

    static Message of(Delivery delivery, String id, AmqpCollector spec) {
        var incoming = new Incoming();
        headers(delivery).forEach(incoming::header);
        return incoming.message(spec.queue(), id, delivery.getBody(), spec.contentType());
    }

    /** All that a delivery has beside its body, sorted by name. */
    static Map<String, String> headers(Delivery delivery) {
        AMQP.BasicProperties properties = delivery.getProperties();
        Map<String, String> headers = new TreeMap<>();
        BiConsumer<String, @Nullable Object> put = (name, value) -> {
            Object plain = plain(value);
            if (plain != null) {
                headers.put(
                        name,
                        plain instanceof Map || plain instanceof List
                                ? new String(Json.write(plain), UTF_8)
                                : plain.toString());
            }
        };
        if (properties.getHeaders() != null) {
            properties.getHeaders().forEach(put);
            // The server vouches for amqp-user-id, so a producer's header must not pass for it.
            headers.keySet().removeIf(name -> name.regionMatches(true, 0, OWN, 0, OWN.length()));
        }
        put.accept("content-type", Strings.emptyToNull(properties.getContentType()));
        put.accept(OWN + "exchange", delivery.getEnvelope().getExchange());
        put.accept(OWN + "routing-key", delivery.getEnvelope().getRoutingKey());
        put.accept(OWN + "message-id", properties.getMessageId());
        put.accept(OWN + "correlation-id", properties.getCorrelationId());
        put.accept(OWN + "reply-to", properties.getReplyTo());
        put.accept(OWN + "type", properties.getType());
        put.accept(OWN + "app-id", properties.getAppId());
        put.accept(OWN + "user-id", properties.getUserId());
        put.accept(OWN + "timestamp", properties.getTimestamp());
        put.accept(OWN + "priority", properties.getPriority());
        put.accept(OWN + "content-encoding", properties.getContentEncoding());
        return headers;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof String text) {
            return text.indexOf(0) < 0 ? text : BrokerText.of(text.getBytes(UTF_8));
        } else if (value instanceof LongString text) {
            return BrokerText.of(text.getBytes());
        } else if (value instanceof byte[] bytes) {
            return BrokerText.of(bytes);
        } else if (value instanceof Date time) {
            return time.toInstant().toString();
        } else if (value instanceof List<?> array) {
            return array.stream().map(AmqpMessages::plain).toList();
        } else if (value instanceof Map<?, ?> table) {
            Map<String, @Nullable Object> fields = new TreeMap<>();
            table.forEach((name, field) -> fields.put(String.valueOf(name), plain(field)));
            fields.keySet().removeIf(name -> Credentials.isCredentialName(name.toLowerCase(Locale.ROOT)));
            return fields;
        }
        return value;
    }
}
