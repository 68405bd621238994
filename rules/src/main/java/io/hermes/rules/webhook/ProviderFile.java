package io.hermes.rules.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.collector.sender.Sender;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A built-in provider's file.
 *
 * @param secret what {@code secretRefs} holds, in words
 * @param setup what to set at the sender
 * @param sources where its description was taken from
 * @param unconfirmed what those sources left open
 */
public record ProviderFile(
        String secret,
        @Nullable String setup,
        @OrEmpty List<String> sources,
        @OrEmpty List<String> unconfirmed,
        Sender provider,
        @OrEmpty List<Vector> vectors) {

    /** Who made a vector's signature: the provider or its library, or Hermes's authors from their reading. */
    public enum Origin {
        Maker,
        Self
    }

    /**
     * A request, the settings that it passes under, and what must come of it.
     *
     * @param fetched what the key URL would give
     * @param answer the body of the answer
     * @param payload fields that the event must have
     */
    public record Vector(
            Origin origin,
            @Nullable String note,
            @Nullable String secret,
            @Nullable String decryptionKey,
            @Nullable String handshakeToken,
            @OrEmpty Map<String, String> params,
            @Nullable String fetched,
            @Nullable String now,
            @Nullable String method,
            @Nullable String url,
            @OrEmpty Map<String, String> headers,
            @Nullable String body,
            @Nullable String id,
            @Nullable String type,
            boolean handshake,
            @Nullable String answer,
            @Nullable JsonNode payload) {}
}
