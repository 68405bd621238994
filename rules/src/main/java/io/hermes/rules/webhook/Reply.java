package io.hermes.rules.webhook;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer in the form that a sender's protocol demands.
 *
 * @param visit a URL on the provider's hosts that must have been fetched before the answer is given
 */
public record Reply(
        int status,
        Map<String, String> headers,
        String body,
        @Nullable URI visit) {
    public Reply(int status, Map<String, String> headers, String body) {
        this(status, headers, body, null);
    }

    public Reply(Map<String, String> headers, String body) {
        this(200, headers, body);
    }

    Reply after(URI url) {
        return new Reply(status, headers, body, url);
    }
}
