package io.hermes.runtime.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.Utf8;
import io.hermes.rules.event.Body;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A body as a value inside a JSON document, with nothing lost: JSON as it was written, text as a string, and anything
 * else as base64.
 */
public record EmbeddedBody(
        Object value, boolean isBase64, @Nullable String contentType) {
    private static final Pattern JSON_TYPE = Pattern.compile("[^;]*[/+]json\\s*(;.*)?");

    public static EmbeddedBody of(Body body) {
        byte[] bytes = body.bytes();
        String type = body.contentType();
        boolean claimsJson =
                type != null && JSON_TYPE.matcher(type.toLowerCase(Locale.ROOT)).matches();
        if (!Utf8.isWellFormed(bytes) || (claimsJson && body.problem().isPresent())) {
            return base64(body);
        }
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            return base64(body);
        }
        if (claimsJson) {
            if (bytes.length == 0) {
                return new EmbeddedBody(new RawValue("null"), false, type);
            }
            return new EmbeddedBody(new RawValue(body.asText().strip()), false, type);
        }
        // JSON that was sent with no type, or with curl's default one.
        String stripped = body.asText().strip();
        boolean undeclaredJson = (stripped.startsWith("{") || stripped.startsWith("["))
                && !(body.payload() instanceof String)
                && Body.of(bytes, Body.JSON).problem().isEmpty();
        return undeclaredJson
                ? new EmbeddedBody(new RawValue(stripped), false, Body.JSON)
                : new EmbeddedBody(text, false, type);
    }

    private static EmbeddedBody base64(Body body) {
        return new EmbeddedBody(Base64.getEncoder().encodeToString(body.bytes()), true, body.contentType());
    }
}
