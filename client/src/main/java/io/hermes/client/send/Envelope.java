package io.hermes.client.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.hermes.client.HermesEvent;
import io.hermes.client.PayloadMapper;
import io.hermes.client.SendResult;
import io.hermes.client.json.JsonText;
import io.hermes.client.support.Endpoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An event as a structured CloudEvent. The same bytes go to Hermes, to the disk buffer and to the outbox. */
public record Envelope(String id, String topic, Instant time, byte[] bytes) {
    /** Where a request of several events ends, which is also the most that nginx takes by default. */
    public static final int BATCH_BYTES = 1 << 20;

    private static final int ATTRIBUTE_BYTES = 256;
    private static final List<String> NEEDED = List.of("id", "type", "time");

    public static Envelope of(HermesEvent event, String source, Instant time, PayloadMapper mapper) {
        try {
            Object payload = event.payload();
            // The mapper goes first: inside another generator, it finds Jackson's buffers taken and allocates new ones.
            byte[] data = payload instanceof String text
                    ? text.getBytes(UTF_8)
                    : payload instanceof byte[] raw ? raw : mapper.write(payload);
            return new Envelope(event.id(), event.topic(), time, write(event, source, time, data));
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "The payload for " + event.topic() + " cannot be written as JSON: " + e.getMessage(), e);
        }
    }

    private static byte[] write(HermesEvent event, String source, Instant time, byte[] data) throws IOException {
        var bytes = new ByteArrayOutputStream(data.length + ATTRIBUTE_BYTES);
        try (JsonGenerator json = Endpoint.JSON.getFactory().createGenerator(bytes)) {
            json.writeStartObject();
            json.writeStringField("specversion", "1.0");
            json.writeStringField("id", event.id());
            json.writeStringField("type", event.topic());
            json.writeStringField("time", time.toString());
            json.writeStringField("source", source);
            for (Map.Entry<String, String> attribute : event.attributes().entrySet()) {
                json.writeStringField(attribute.getKey(), attribute.getValue());
            }
            writeData(event.payload(), data, json, bytes);
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }

    private static void writeData(Object payload, byte[] data, JsonGenerator json, OutputStream bytes)
            throws IOException {
        if (!(payload instanceof String || payload instanceof byte[])) {
            // The mapper's bytes go behind the generator's own, which counts them as an empty value.
            json.writeFieldName("data");
            json.writeRawValue("");
            json.flush();
            bytes.write(data);
        } else if (JsonText.isObjectOrArray(data)) {
            writeBytes(data, "application/json", json);
        } else if (payload instanceof String text) {
            json.writeStringField("datacontenttype", "text/plain; charset=utf-8");
            json.writeStringField("data", text);
        } else {
            writeBytes(data, "application/octet-stream", json);
        }
    }

    private static void writeBytes(byte[] data, String contentType, JsonGenerator json) throws IOException {
        json.writeStringField("datacontenttype", contentType);
        json.writeFieldName("data_base64");
        json.writeBinary(Base64Variants.MIME_NO_LINEFEEDS, data, 0, data.length);
    }

    /** Reads what {@link #of} or another writer of the outbox wrote. An event without a time counts as old. */
    public static Envelope read(byte[] bytes) throws IOException {
        Map<String, String> found = new HashMap<>();
        try (JsonParser json = Endpoint.JSON.createParser(bytes)) {
            boolean object = json.nextToken() == JsonToken.START_OBJECT;
            while (object && json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                if (json.nextToken() == JsonToken.VALUE_STRING && NEEDED.contains(name)) {
                    found.put(name, json.getText());
                }
                json.skipChildren();
            }
            String id = found.get("id");
            String type = found.get("type");
            // Two events in one row would put the receipts of its batch out of step.
            if (id == null || type == null || json.nextToken() != null) {
                throw new IOException("it must be one JSON object, a CloudEvent whose id and type are strings");
            }
            String time = found.get("time");
            return new Envelope(id, type, time == null ? Instant.EPOCH : Instant.parse(time), bytes);
        } catch (DateTimeParseException e) {
            throw new IOException(
                    "its time must be as in RFC 3339, such as 2027-01-04T09:30:00Z: " + e.getMessage(), e);
        }
    }

    /** The body of a CloudEvents batch. */
    static byte[] batch(List<Envelope> events) {
        if (events.isEmpty()) {
            return new byte[] {'[', ']'};
        }
        byte[] body = new byte
                [events.stream().mapToInt(event -> event.bytes.length + 1).sum() + 1];
        int at = 0;
        for (Envelope event : events) {
            body[at] = (byte) (at == 0 ? '[' : ',');
            System.arraycopy(event.bytes, 0, body, at + 1, event.bytes.length);
            at += event.bytes.length + 1;
        }
        body[at] = ']';
        return body;
    }

    public SendResult result(SendResult.Status status, String message) {
        return new SendResult(id, topic, status, message);
    }
}
