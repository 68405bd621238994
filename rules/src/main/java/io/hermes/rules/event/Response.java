package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an HTTP target answered, apart from the body.
 *
 * @param headers by their names in lower case
 */
public record Response(int status, Map<String, String> headers) {
    private static final Pattern CREDENTIAL =
            Pattern.compile("cookie|auth|token|secret|passw|session|signature|credential|key");

    /** Whether a header's name suggests that its value lets its holder in. */
    public static boolean isCredential(String header) {
        return CREDENTIAL.matcher(header).find();
    }

    /** Reads what {@link #document} gave. */
    public static Response of(Map<?, ?> document) {
        Map<String, String> headers = new LinkedHashMap<>();
        if (document.get("headers") instanceof Map<?, ?> given) {
            given.forEach(
                    (name, value) -> headers.put(String.valueOf(name).toLowerCase(Locale.ROOT), String.valueOf(value)));
        }
        return new Response(document.get("status") instanceof Number status ? status.intValue() : 200, headers);
    }

    public Response withHeaders(Map<String, String> others) {
        return new Response(status, others);
    }

    /** As expressions see it. */
    public Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("status", (long) status);
        document.put("headers", headers);
        return document;
    }

    /** A body as expressions see it: parsed where it is JSON, and else as text. */
    public static @Nullable Object parse(byte[] answer) {
        Body body = Body.of(answer, Body.JSON);
        return answer.length > 0 && body.problem().isEmpty() ? body.payload() : new String(answer, UTF_8);
    }
}
