package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.JsonPart;
import io.hermes.rules.event.Message;
import java.net.URLDecoder;
import java.util.List;

/**
 * Reads the three HTTP modes of CloudEvents. The SDK's JSON format would parse {@code data} and write it anew, so the
 * envelope is walked here and {@code data} is cut out of the bytes as sent.
 */
public final class CloudEventReader {
    static final int MAX_BATCH = 1000;

    private static final String NOT_THE_FORMAT = "the body is not in the JSON format of CloudEvents: ";

    private CloudEventReader() {}

    static boolean isUsedBy(WebhookRequest request) {
        return isStructured(request) || request.header("ce-specversion") != null;
    }

    static boolean isBatch(WebhookRequest request) {
        return request.contentTypeStartsWith("application/cloudevents-batch");
    }

    static boolean isStructured(WebhookRequest request) {
        return request.contentTypeStartsWith("application/cloudevents");
    }

    /** Turns the message that holds the whole body into one for each event. */
    static List<Message> read(WebhookRequest request, Message whole) throws Refusal {
        if (!isStructured(request)) {
            return List.of(binary(whole));
        }
        List<Message> events = isBatch(request) ? parse(whole, true) : List.of(structured(whole));
        if (events.size() > MAX_BATCH) {
            throw new Refusal(
                    Refusal.Reason.BATCH_TOO_LARGE,
                    "The batch has more than " + MAX_BATCH + " events. Send it in parts.");
        }
        return events;
    }

    /** Reads a body that is one event in the JSON format. */
    public static Message structured(Message whole) {
        return parse(whole, false).get(0);
    }

    /** Stops one event past the limit. */
    private static List<Message> parse(Message whole, boolean batch) {
        JsonPart json = JsonPart.of(whole.body().bytes()).orElse(null);
        if (json == null) {
            return List.of(
                    whole.withProblem(whole.body().problem().orElse(NOT_THE_FORMAT + "it is empty, or not UTF-8")));
        }
        if (batch && !json.isArray()) {
            return List.of(whole.withProblem(NOT_THE_FORMAT + "a batch must be an array"));
        }
        return (batch ? json.elements(MAX_BATCH + 1) : List.of(json))
                .stream().map(event -> event(event, whole)).toList();
    }

    private static Message binary(Message whole) {
        var attributes = new CloudEventAttributes();
        whole.headers().forEach((name, value) -> {
            if (name.startsWith("ce-")) {
                attributes.put(name.substring(3), decodeHeader(name, value, attributes));
            }
        });
        return attributes.applyTo(whole);
    }

    private static String decodeHeader(String name, String value, CloudEventAttributes attributes) {
        String text = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
                ? value.substring(1, value.length() - 1).replaceAll("\\\\(.)", "$1")
                : value;
        try {
            String decoded = URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
            if (decoded.indexOf('\uFFFD') < 0) {
                return decoded;
            }
            attributes.reject("the header " + name + " is not percent-encoded UTF-8");
            return text;
        } catch (IllegalArgumentException strayPercent) {
            // Several SDKs encode nothing, so a % that starts no escape is itself.
            return text;
        }
    }

    /** Reads one event. An invalid one becomes a message of its own bytes, and spoils no other. */
    private static Message event(JsonPart json, Message whole) {
        if (!json.isObject()) {
            return whole.withBody(json.cut(Body.JSON)).withProblem("a CloudEvent must be a JSON object");
        }
        var attributes = new CloudEventAttributes();
        json.forEachField((name, value) -> {
            if (name.equals("data")) {
                attributes.data(value);
            } else if (value.isString() && name.equals("data_base64")) {
                attributes.dataBase64(value.text());
            } else if (value.isObject() || value.isArray()) {
                attributes.reject("the attribute " + name + " must be a string, a number or a boolean");
            } else if (!value.isNull()) {
                attributes.put(name, value.text());
            }
        });
        Message event = attributes.applyTo(whole.withBody(attributes.body()));
        return event.problem() == null ? event : event.withBody(json.cut("application/cloudevents+json"));
    }
}
