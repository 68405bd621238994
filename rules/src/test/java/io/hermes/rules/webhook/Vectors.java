package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.Verify;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.webhook.ProviderFile.Vector;
import io.hermes.rules.webhook.Refusal.Reason;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes collectors and requests of a provider's vectors. */
final class Vectors {
    private Vectors() {}

    /** The collector that a user would write, admitted as any other. */
    static Webhook webhook(Verify.Type type, Vector vector, UnaryOperator<String> secret) {
        return webhook(Map.of("type", type), vector, secret);
    }

    static Webhook webhook(Map<String, Object> sender, Vector vector, UnaryOperator<String> secret) {
        Map<String, Object> verify = new HashMap<>(sender);
        Map<String, String> secrets = new HashMap<>();
        secrets.put("secretRefs", vector.secret() == null ? null : secret.apply(vector.secret()));
        secrets.put("decryptionKeyRefs", vector.decryptionKey());
        secrets.put(
                "handshakeTokenRefs", vector.handshakeToken() == null ? null : secret.apply(vector.handshakeToken()));
        secrets.values().removeIf(Objects::isNull);
        secrets.keySet().forEach(field -> verify.put(field, List.of(Map.of("name", "s", "key", field))));
        if (!vector.params().isEmpty()) {
            verify.put("params", vector.params());
        }
        String yaml =
                "apiVersion: hermes.io/v1alpha1\nkind: HermesCollector\nmetadata: {name: it}\nspec: {webhook: {verify: %s}}";
        return new Webhook(
                Rules.parse(yaml.formatted(Json.text(verify))).collector("it").orElseThrow(),
                ref -> Optional.of(secrets.get(ref.key()).getBytes(UTF_8)));
    }

    static WebhookRequest request(Vector vector) {
        return WebhookRequest.of(
                requireNonNullElse(vector.method(), "POST"),
                requireNonNullElse(vector.url(), "https://hermes.example/hooks/test"),
                vector.headers(),
                requireNonNullElse(vector.body(), "").getBytes(UTF_8));
    }

    static Instant now(Vector vector) {
        return vector.now() == null ? Webhooks.NOW : Instant.parse(vector.now());
    }

    /** What became of a request: a refusal, a handshake's answer without messages, or messages. */
    record Result(Reason refused, List<Message> messages, Reply reply) {}

    /** Takes a request through the steps that the runtime takes. */
    static Result receive(Webhook webhook, WebhookRequest request, Instant now, String fetched) {
        try {
            webhook.checkMethod(request);
            boolean fetches = webhook.keyRequest(request, now).isPresent();
            var unused = webhook.verify(request, now, fetches ? PublicKeys.parse(fetched) : PublicKeys.NONE);
            List<Message> messages = webhook.decode(request);
            Optional<Reply> handshake = webhook.handshake(request, messages, now);
            return handshake.isPresent()
                    ? new Result(null, List.of(), handshake.get())
                    : new Result(
                            null,
                            messages,
                            webhook.acknowledgement(request, messages, now).orElse(null));
        } catch (Refusal refusal) {
            return webhook.probe(request, now)
                    .map(reply -> new Result(null, List.of(), reply))
                    .orElseGet(() ->
                            new Result(webhook.refusalOf(request, refusal, now).reason(), List.of(), null));
        }
    }

    static KeyPair pair(String family) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(family);
            if (family.equals("RSA")) {
                generator.initialize(2048);
            }
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static String base64(java.security.Key key) {
        return Base64.getEncoder().encodeToString(key.getEncoded());
    }
}
