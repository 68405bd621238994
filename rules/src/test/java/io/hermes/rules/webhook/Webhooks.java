package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.admit.Rules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Short ways to make collectors and requests. */
final class Webhooks {
    static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    private Webhooks() {}

    /** Takes the fields of {@code verify}, starting at the value of {@code type}. */
    static Webhook webhook(String verify, String... secrets) {
        List<String> refs = new ArrayList<>();
        for (int i = 0; i < secrets.length; i++) {
            refs.add("{name: s, key: '" + i + "'}");
        }
        String yaml = """
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it},
                 spec: {webhook: {maxBodySize: 1Mi, verify: {type: %s, secretRefs: %s}}}}""";
        return new Webhook(
                Rules.parse(yaml.formatted(verify, refs)).collector("it").orElseThrow(),
                ref -> Optional.of(secrets[Integer.parseInt(ref.key())].getBytes(UTF_8)));
    }

    static WebhookRequest post(String body, String... headersInPairs) {
        return post("https://hooks.example.com/in", body.getBytes(UTF_8), headersInPairs);
    }

    static WebhookRequest post(String url, byte[] body, String... headersInPairs) {
        Map<String, String> headers = new HashMap<>();
        for (int i = 0; i < headersInPairs.length; i += 2) {
            headers.put(headersInPairs[i], headersInPairs[i + 1]);
        }
        return WebhookRequest.of("POST", url, headers, body);
    }

    /** The key that matched, as "s/0", or the reason for the refusal. */
    static String verdict(Webhook webhook, WebhookRequest request, Instant now) {
        try {
            return webhook.verify(request, now).orElseThrow().toString();
        } catch (Refusal refusal) {
            return refusal.reason().label();
        }
    }
}
