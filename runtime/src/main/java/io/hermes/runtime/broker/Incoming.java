package io.hermes.runtime.broker;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerText;
import io.hermes.rules.webhook.Credentials;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One message from a broker as it is being read. */
public final class Incoming {
    private final Map<String, String> headers = new HashMap<>();
    private @Nullable String key;

    public Incoming header(String name, @Nullable String value) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (value != null && !Credentials.isCredentialName(lower)) {
            headers.put(lower, value);
        }
        return this;
    }

    public Incoming key(@Nullable String key) {
        this.key = key == null ? null : BrokerText.eventKey(key);
        return this;
    }

    public static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : BrokerText.of(bytes);
    }

    /**
     * Makes the message, with its topic as its type.
     *
     * @param place where the broker keeps it, which stays the same when it is delivered again
     * @param contentType for a message that states none
     */
    public Message message(String topic, String place, byte[] body, @Nullable String contentType) {
        String type = body.length == 0 ? null : headers.getOrDefault("content-type", contentType);
        return new Message(
                Body.of(body, type), headers, Map.of(), topic + "/" + place, topic, null, key, null, false, null);
    }
}
