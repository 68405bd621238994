package io.hermes.client.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.client.listen.Message;
import io.hermes.client.send.Envelope;
import io.hermes.client.support.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** What the agent wrote, taken apart as Hermes does it. */
record CloudEvent(Map<String, String> fields, byte[] body) {
    private static final Set<String> NOT_ATTRIBUTES = Set.of(
            "specversion",
            "id",
            "source",
            "type",
            "time",
            "datacontenttype",
            "partitionkey",
            "traceparent",
            "tracestate",
            "hermeshops");

    static CloudEvent of(Envelope envelope) {
        Map<String, String> fields = new HashMap<>();
        byte[] body = new byte[0];
        try (JsonParser json = Endpoint.JSON.createParser(envelope.bytes())) {
            json.nextToken();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                if (name.equals("data_base64")) {
                    body = json.getBinaryValue();
                } else if (!name.equals("data")) {
                    fields.put(name, json.getText());
                } else if (fields.containsKey("datacontenttype")) {
                    body = json.getText().getBytes(UTF_8);
                } else {
                    // The data comes last, and keeps its bytes.
                    int start = (int) json.currentTokenLocation().getByteOffset();
                    body = Arrays.copyOfRange(envelope.bytes(), start, envelope.bytes().length - 1);
                    break;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new CloudEvent(fields, body);
    }

    String id() {
        return field("id");
    }

    String topic() {
        return field("type");
    }

    String key() {
        return field("partitionkey");
    }

    Map<String, String> attributes() {
        Map<String, String> attributes = new TreeMap<>(fields);
        attributes.keySet().removeAll(NOT_ATTRIBUTES);
        return attributes;
    }

    /** As a pull from this queue would give it. */
    Message pulled(String queue, int attempt) {
        ObjectNode message = Endpoint.JSON
                .createObjectNode()
                .put("id", id())
                .put("type", topic())
                .put("source", field("source"))
                .put("key", key())
                .put("attempt", attempt)
                .put("idempotencyKey", idempotencyKey(queue));
        attributes().forEach(message.putObject("attributes")::put);
        ObjectNode headers = message.putObject("headers")
                .put("content-type", fields.getOrDefault("datacontenttype", "application/json"))
                .put("idempotency-key", idempotencyKey(queue));
        if (fields.containsKey("traceparent")) {
            headers.put("traceparent", field("traceparent"));
        }
        return new Message(UUID.randomUUID().toString(), message, body);
    }

    String idempotencyKey(String queue) {
        return UUID.nameUUIDFromBytes(String.join(" ", queue, topic(), id()).getBytes(UTF_8))
                .toString();
    }

    private String field(String name) {
        return fields.getOrDefault(name, "");
    }
}
