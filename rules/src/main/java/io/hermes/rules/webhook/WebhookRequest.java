package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Form;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request as it was sent.
 *
 * @param path still percent-encoded
 * @param query still percent-encoded, and empty if there is none
 * @param headers with lower-case names
 */
public record WebhookRequest(String method, String path, String query, Map<String, String> headers, byte[] body) {

    /** Makes a request from a path or a whole URL, and header names in any case. */
    public static WebhookRequest of(String method, String url, Map<String, String> headers, byte[] body) {
        URI uri = URI.create(url);
        Map<String, String> lowered = new LinkedHashMap<>();
        if (uri.getRawAuthority() != null) {
            lowered.put("host", uri.getRawAuthority());
        }
        headers.forEach((name, value) -> lowered.put(name.toLowerCase(Locale.ROOT), value));
        return new WebhookRequest(
                method, uri.getRawPath(), Objects.requireNonNullElse(uri.getRawQuery(), ""), lowered, body);
    }

    /** The path with its query. */
    public String target() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    public @Nullable String header(String lowerCaseName) {
        return headers.get(lowerCaseName);
    }

    WebhookRequest withHeader(String lowerCaseName, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(lowerCaseName, value);
        return new WebhookRequest(method, path, query, more, body);
    }

    /** The decoded query. The values of a repeated name are joined with commas. */
    Map<String, String> parameters() throws Refusal {
        return parameters(UTF_8);
    }

    Map<String, String> parameters(Charset charset) {
        if (query.isEmpty()) {
            return Map.of();
        }
        Map<String, String> parameters = new HashMap<>();
        Form.fields(query, charset).forEach((name, values) -> parameters.put(name, String.join(",", values)));
        return parameters;
    }

    boolean contentTypeStartsWith(String prefix) {
        return headers.getOrDefault("content-type", "").regionMatches(true, 0, prefix, 0, prefix.length());
    }

    boolean isForm() {
        return contentTypeStartsWith("application/x-www-form-urlencoded");
    }
}
