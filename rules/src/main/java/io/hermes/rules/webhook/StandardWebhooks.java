package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.crds.collector.sender.Signature.KeyEncoding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Signs requests as the Standard Webhooks specification describes, once for each key. */
public final class StandardWebhooks {
    private final List<Signatures.Digest> keys;

    /**
     * Takes keys written as {@code whsec_} and base64.
     *
     * @throws IllegalArgumentException if one is written otherwise; the message completes "the key …"
     */
    public StandardWebhooks(List<String> secrets) {
        this.keys = secrets.stream().map(StandardWebhooks::hmac).toList();
    }

    /** The three headers of a signed request. */
    public Map<String, String> headers(String id, Instant now, byte[] body) {
        String time = Long.toString(now.getEpochSecond());
        List<byte[]> text = List.of((id + "." + time + ".").getBytes(UTF_8), body);
        String signatures = keys.stream()
                .map(key -> "v1," + Signatures.write(Encoding.Base64, key.of(text)))
                .collect(Collectors.joining(" "));
        return Map.of("webhook-id", id, "webhook-timestamp", time, "webhook-signature", signatures);
    }

    private static Signatures.Digest hmac(String secret) {
        return Signatures.function(Algorithm.HmacSHA256, Signatures.sharedKey(KeyEncoding.Base64, "whsec_", secret));
    }
}
