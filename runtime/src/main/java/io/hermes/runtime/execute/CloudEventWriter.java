package io.hermes.runtime.execute;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.rules.template.PercentEncoding;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Describes a call as a CloudEvent. */
public final class CloudEventWriter {
    public static final String STRUCTURED = "application/cloudevents+json";
    public static final String BATCH = "application/cloudevents-batch+json";

    // These describe the data as it came, or the hop that brought it.
    private static final Set<String> NOT_PASSED_ON =
            Set.of("datacontenttype", "data", "schemaurl", "datacontentencoding", "traceparent", "tracestate");

    private CloudEventWriter() {}

    /** All attributes but datacontenttype. Those that the event came with are passed on. */
    public static Map<String, String> attributes(Call call) {
        Event event = call.event();
        Map<String, String> attributes = new LinkedHashMap<>();
        event.headers().forEach((header, value) -> {
            if (header.startsWith("ce-") && header.matches("ce-[a-z0-9]+")) {
                attributes.put(header.substring(3), value);
            }
        });
        attributes.keySet().removeAll(NOT_PASSED_ON);
        boolean forwarded = call.body().equals(event.body());
        if (!forwarded) {
            attributes.remove("dataschema");
        }
        attributes.put("specversion", "1.0");
        // Receivers drop a second event with one source and id, so only one body may go out under the event's.
        if (forwarded && !event.headers().containsKey(Event.SHARED_ID_HEADER)) {
            attributes.put("id", event.id());
        } else {
            attributes.put("id", call.idempotencyKey());
            attributes.put("hermeseventid", event.id());
        }
        attributes.put("source", asUri(event.source()));
        attributes.put("type", event.type());
        attributes.putIfAbsent("time", event.receivedAt().toString());
        if (!event.key().isEmpty()) {
            attributes.put("partitionkey", event.key());
        }
        attributes.put("idempotencykey", call.idempotencyKey());
        attributes.put("hermeshops", Integer.toString(event.hops() + 1));
        return attributes;
    }

    /** The event in the JSON format. */
    public static Body structured(Call call) {
        return Body.of(Json.write(fields(call)), STRUCTURED);
    }

    /** The members of the JSON format, for {@link Json#write}. */
    public static Map<String, Object> fields(Call call) {
        Map<String, Object> fields = new LinkedHashMap<>(attributes(call));
        EmbeddedBody data = EmbeddedBody.of(call.body());
        if (data.contentType() != null) {
            fields.put("datacontenttype", data.contentType());
        }
        if (call.body().bytes().length > 0) {
            fields.put(data.isBase64() ? "data_base64" : "data", data.value());
        }
        return fields;
    }

    private static String asUri(String source) {
        try {
            return new URI(source).toString();
        } catch (URISyntaxException e) {
            return PercentEncoding.URL_VALUE.encode(source);
        }
    }
}
