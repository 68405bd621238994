package io.hermes.rules.webhook;

import io.hermes.crds.SecretRef;
import io.hermes.crds.Sizes;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Footprint;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.MissingSecretException;
import io.hermes.rules.manifest.Secrets;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A webhook collector's reading of requests: who sent one, and which messages it holds. Safe for many threads. */
public final class Webhook {
    private static final int LARGEST_BODY = 1 << 30;
    private static final int LARGEST_UNWEIGHED = 2048;

    /** Where the bytes of an inflated or parsed body are accounted for. */
    public interface Memory {
        void take(long bytes) throws Refusal;
    }

    private final Map<SecretRef, Key> keys = new LinkedHashMap<>();
    private final List<String> unusableKeys = new ArrayList<>();
    private final Provider provider;
    private final Credentials credentials;
    private final int maxBodySize;

    /** Prepares the keys that can be had. Decoding needs none. */
    public Webhook(WebhookCollector spec, Secrets secrets) {
        List<String> values = new ArrayList<>();
        for (SecretRef ref : spec.verify().secretRefs()) {
            try {
                String secret = secrets.text(ref);
                values.add(secret);
                keys.put(ref, Key.of(spec.verify(), secret));
            } catch (MissingSecretException e) {
                unusableKeys.add(String.valueOf(e.getMessage()));
            } catch (IllegalArgumentException e) {
                unusableKeys.add("the key " + ref + " " + e.getMessage());
            }
        }
        this.provider = new Provider(spec.verify().type());
        this.credentials = new Credentials(spec.verify(), values);
        this.maxBodySize = (int) Math.min(Sizes.parse(spec.maxBodySize()), LARGEST_BODY);
    }

    public int maxBodySize() {
        return maxBodySize;
    }

    /** What is wrong with each key that is missing or malformed. */
    public List<String> unusableKeys() {
        return List.copyOf(unusableKeys);
    }

    /** Whether any request could pass. */
    public boolean canVerify() {
        return !keys.isEmpty() || provider.type() == Verify.Type.None;
    }

    /** Checks the raw request, and gives the key that matched unless the type is None. */
    public Optional<SecretRef> verify(WebhookRequest request, Instant now) throws Refusal {
        if (provider.type() == Verify.Type.None) {
            return Optional.empty();
        }
        for (Map.Entry<SecretRef, Key> key : keys.entrySet()) {
            if (key.getValue().matches(request, now)) {
                return Optional.of(key.getKey());
            }
        }
        throw new Refusal(
                Refusal.Reason.WRONG_CREDENTIALS,
                "The request matches no key of this " + provider.type() + " collector.");
    }

    /**
     * Signs with the first usable key, as a sender would.
     *
     * @throws IllegalStateException if no key can sign
     */
    public WebhookRequest sign(WebhookRequest request, Instant now) {
        if (!canVerify()) {
            throw new IllegalStateException("cannot sign: " + String.join("; ", unusableKeys));
        }
        return keys.isEmpty() ? request : keys.values().iterator().next().sign(request, now);
    }

    /** The messages of a request: one, or those of a CloudEvents batch. What cannot be read carries its problem. */
    public List<Message> decode(WebhookRequest request) throws Refusal {
        return decode(request, bytes -> {});
    }

    /** The same as {@link #decode(WebhookRequest)}, asking before it inflates or parses a body. */
    public List<Message> decode(WebhookRequest request, Memory memory) throws Refusal {
        Message message = Message.of(Body.of(request.body(), request.header("content-type")))
                .withHeaders(credentials.storedHeaders(request.headers()))
                .withQuery(credentials.storedQuery(request.parameters()));
        if (Gzip.isUsedBy(request)) {
            try {
                byte[] inflated = Gzip.inflate(request.body(), maxBodySize, memory);
                message = message.withBody(Body.of(inflated, message.body().contentType()));
            } catch (IOException e) {
                String cause = Objects.requireNonNullElse(e.getMessage(), "it ends early");
                return List.of(message.withProblem("the body is not valid gzip: " + cause));
            }
        }
        if (message.body().bytes().length > LARGEST_UNWEIGHED) {
            memory.take(Footprint.of(message.body().bytes(), request.isForm()));
        }
        return provider.sendsCloudEvents() && CloudEventReader.isUsedBy(request)
                ? CloudEventReader.read(request, message)
                : List.of(provider.identify(request, message));
    }

    /** Whether the sender expects a list of receipts, however many messages there are. */
    public boolean isBatch(WebhookRequest request) {
        return provider.sendsCloudEvents() && CloudEventReader.isBatch(request);
    }

    /** The answer to an unsigned check of the URL: the CloudEvents handshake, or Slack's {@code ssl_check}. */
    public Optional<Reply> probe(WebhookRequest request) {
        return provider.probe(request);
    }

    /** The answer to verified messages that are a handshake, and are not to be stored. */
    public Optional<Reply> handshake(List<Message> messages) {
        return messages.size() == 1 ? provider.handshake(messages.get(0)) : Optional.empty();
    }

    /** What to answer in place of a receipt, once the request is stored. */
    public Optional<Reply> acknowledgement(WebhookRequest request) {
        return provider.acknowledgement(request);
    }
}
