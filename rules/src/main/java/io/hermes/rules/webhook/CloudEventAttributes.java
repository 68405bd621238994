package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cloudevents.SpecVersion;
import io.cloudevents.core.builder.CloudEventBuilder;
import io.cloudevents.rw.CloudEventRWException;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.JsonPart;
import io.hermes.rules.event.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One CloudEvent as it is being read. Whatever the mode, its attributes end up as {@code ce-} headers. */
public final class CloudEventAttributes {
    private static final List<String> REQUIRED = List.of("specversion", "id", "source", "type");
    private static final int MAX_ATTRIBUTES = 100;
    private static final int MAX_LENGTH = 8192;

    private final Map<String, String> attributes = new HashMap<>();
    private @Nullable JsonPart json;
    private byte @Nullable [] binary;
    private @Nullable String problem;

    public void put(String name, String value) {
        if (attributes.size() == MAX_ATTRIBUTES || name.length() + value.length() > MAX_LENGTH) {
            reject("it may have " + MAX_ATTRIBUTES + " attributes of " + MAX_LENGTH + " characters each");
        } else {
            attributes.put(name, value);
        }
    }

    void data(JsonPart value) {
        json = value;
    }

    void dataBase64(String text) {
        binary = Signatures.read(Encoding.Base64, text);
        if (binary == null) {
            reject("data_base64 is not base64");
        }
    }

    void reject(String why) {
        if (problem == null) {
            problem = "the CloudEvent is not valid: " + why;
        }
    }

    /** The data of a structured event. */
    Body body() {
        String type = attributes.get("datacontenttype");
        if (binary != null) {
            if (json != null && !json.isNull()) {
                reject("it has both data and data_base64");
            }
            return Body.of(binary, type);
        }
        if (json == null) {
            return Body.of(new byte[0], null);
        }
        if (type != null && json.isString() && !type.toLowerCase(Locale.ROOT).contains("json")) {
            return Body.of(json.text().getBytes(UTF_8), type);
        }
        return json.cut(Objects.requireNonNullElse(type, Body.JSON));
    }

    /** Gives the message the event's id, type, source, key and attributes. */
    public Message applyTo(Message message) {
        validate();
        Map<String, String> headers = new HashMap<>(message.headers());
        attributes.forEach((name, value) -> headers.put("ce-" + name, value));
        headers.remove("ce-datacontenttype");
        headers.compute("content-type", (name, ofEnvelope) -> message.body().contentType());
        // A trace and a hop count belong to the event, and a batch has one of each for every event.
        adopt("traceparent", "traceparent", headers);
        adopt("hermeshops", "hermes-hops", headers);
        return new Message(
                message.body(),
                headers,
                message.query(),
                attributes.get("id"),
                attributes.get("type"),
                attributes.get("source"),
                attributes.get("partitionkey"),
                problem,
                message.hidden(),
                message.madeFrom());
    }

    private void adopt(String attribute, String header, Map<String, String> headers) {
        String value = attributes.get(attribute);
        if (value != null) {
            headers.put(header, value);
        }
    }

    private void validate() {
        for (String name : REQUIRED) {
            if (attributes.getOrDefault(name, "").isEmpty()) {
                reject("the attribute " + name + " is missing");
                return;
            }
        }
        try {
            var builder = CloudEventBuilder.fromSpecVersion(SpecVersion.parse(attributes.get("specversion")));
            attributes.forEach((name, value) -> {
                if (!name.equals("specversion")) {
                    builder.withContextAttribute(name, value);
                }
            });
        } catch (CloudEventRWException e) {
            reject(String.valueOf(e.getMessage()));
        }
    }
}
