package io.hermes.rules.webhook;

import java.util.Map;

/** An answer in the form that a sender's protocol demands. */
public record Reply(int status, Map<String, String> headers, String body) {
    public Reply(Map<String, String> headers, String body) {
        this(200, headers, body);
    }
}
