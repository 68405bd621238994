package io.hermes.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.bench.web.WebBench.Case;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.testkit.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/** What a collector does with a request on one thread: verify, decode and parse. */
final class Readings {
    private static final List<String> TYPES = List.of(
            "None",
            "Hmac",
            "GitHub",
            "GitLab",
            "Stripe",
            "Slack",
            "Shopify",
            "Twilio",
            "StandardWebhooks",
            "Bearer",
            "Basic");
    private static final Map<String, String> ATTRIBUTES =
            Map.of("ce-specversion", "1.0", "ce-id", "1", "ce-source", "/shop", "ce-type", "order.paid");

    private Readings() {}

    static List<Case> cases(byte[] json, int size) throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String type : TYPES) {
            cases.add(reading(type, size, type, Body.of(json, Body.JSON), Map.of()));
        }
        String text = new String(json, UTF_8);
        String event = """
                {"specversion":"1.0","id":"1","source":"/shop","type":"order.paid","time":"2027-01-01T00:00:00Z","data":%s}""".formatted(text);
        var compressed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(compressed)) {
            gzip.write(json);
        }
        cases.add(reading(
                "form",
                size,
                "GitHub",
                body("payload=" + URLEncoder.encode(text, UTF_8), "x-www-form-urlencoded"),
                Map.of()));
        cases.add(reading(
                "gzip",
                size,
                "Bearer",
                Body.of(compressed.toByteArray(), Body.JSON),
                Map.of("content-encoding", "gzip")));
        cases.add(reading("cloudevent-binary", size, "Bearer", Body.of(json, Body.JSON), ATTRIBUTES));
        cases.add(reading("cloudevent-structured", size, "Bearer", body(event, "cloudevents+json"), Map.of()));
        cases.add(reading(
                "cloudevent-batch",
                size,
                "Bearer",
                body(Collections.nCopies(100, event).toString(), "cloudevents-batch+json"),
                Map.of()));
        return cases;
    }

    private static Body body(String text, String subtype) {
        return Body.of(text.getBytes(UTF_8), "application/" + subtype);
    }

    private static Case reading(String kind, int size, String type, Body body, Map<String, String> more) {
        String keys = type.equals("None") ? "" : ", secretRefs: [{name: s, key: k}]";
        String layout = type.equals("Hmac") ? ", hmac: {header: X-Signature}" : "";
        var spec = Rules.parse(Yaml.collector("in", "webhook: {verify: {type: " + type + keys + layout + "}}"))
                .collector("in")
                .orElseThrow();
        byte[] secret = (type.equals("Basic") ? "user:password" : "whsec_YmVuY2htYXJr").getBytes(UTF_8);
        var webhook = new Webhook(spec, ref -> Optional.of(secret));
        Map<String, String> headers = new HashMap<>(more);
        headers.putAll(Map.of("content-type", String.valueOf(body.contentType()), "user-agent", "bench"));
        WebhookRequest request =
                webhook.sign(WebhookRequest.of("POST", "https://hermes/in", headers, body.bytes()), Instant.EPOCH);
        return reading(kind, size, webhook, request);
    }

    static Case reading(String kind, int size, Webhook webhook, WebhookRequest request) {
        return new Case(kind, size, () -> {
            var unused = webhook.verify(request, Instant.EPOCH);
            List<Message> messages = webhook.decode(request);
            for (Message message : messages) {
                if (message.problem() != null || !(message.body().payload() instanceof Map<?, ?>)) {
                    throw new IllegalStateException(kind + " was not read: " + message.problem());
                }
            }
            return messages.size();
        });
    }
}
