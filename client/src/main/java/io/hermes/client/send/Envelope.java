package io.hermes.client.send;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.client.HermesEvent;
import io.hermes.client.SendResult;
import io.hermes.client.support.Endpoint;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An event as a structured CloudEvent. The same bytes go to Hermes, to the disk buffer and to the outbox. */
public record Envelope(String id, String topic, Instant time, byte[] bytes) {
    /** Where a request of several events ends, which is also the most that nginx takes by default. */
    public static final int BATCH_BYTES = 1 << 20;

    private static final List<String> NEEDED = List.of("id", "type", "time");

    public static Envelope of(HermesEvent event, String source, Instant time, ObjectMapper mapper) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(2048);
        try (JsonGenerator json = mapper.getFactory().createGenerator(bytes)) {
            json.writeStartObject();
            json.writeStringField("specversion", "1.0");
            json.writeStringField("id", event.id());
            json.writeStringField("type", event.topic());
            json.writeStringField("time", time.toString());
            json.writeStringField("source", source);
            for (Map.Entry<String, String> attribute : event.attributes().entrySet()) {
                json.writeStringField(attribute.getKey(), attribute.getValue());
            }
            writeData(event.payload(), json, mapper);
            json.writeEndObject();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "The payload for " + event.topic() + " cannot be written as JSON: " + e.getMessage(), e);
        }
        return new Envelope(event.id(), event.topic(), time, bytes.toByteArray());
    }

    private static void writeData(Object payload, JsonGenerator json, ObjectMapper mapper) throws IOException {
        if (payload instanceof byte[] binary) {
            json.writeStringField("datacontenttype", "application/octet-stream");
            json.writeFieldName("data_base64");
            json.writeBinary(Base64Variants.MIME_NO_LINEFEEDS, binary, 0, binary.length);
        } else if (payload instanceof String text) {
            json.writeStringField("datacontenttype", "text/plain; charset=utf-8");
            json.writeStringField("data", text);
        } else {
            json.writeFieldName("data");
            mapper.writeValue(json, payload);
        }
    }

    /** Reads back what {@link #of} wrote, without parsing the payload. */
    public static Envelope read(byte[] bytes) throws IOException {
        Map<String, String> found = new HashMap<>();
        try (JsonParser json = Endpoint.JSON.createParser(bytes)) {
            json.nextToken();
            while (found.size() < NEEDED.size()) {
                String name = json.nextFieldName();
                if (name == null) {
                    throw new IOException("it is not a CloudEvent with an id, a type and a time");
                }
                json.nextToken();
                if (NEEDED.contains(name)) {
                    found.put(name, json.getText());
                }
                json.skipChildren();
            }
            return new Envelope(
                    found.getOrDefault("id", ""),
                    found.getOrDefault("type", ""),
                    Instant.parse(found.getOrDefault("time", "")),
                    bytes);
        } catch (DateTimeParseException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The body of a CloudEvents batch. */
    static byte[] batch(List<Envelope> events) {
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
