package io.hermes.runtime.execute.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.hermes.crds.SecretRef;
import io.hermes.crds.executor.HttpAuth;
import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.manifest.Secrets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The headers whose values come from secrets. */
final class SecretHeaders {
    private static final CharMatcher PRINTABLE = CharMatcher.inRange(' ', '~');

    private SecretHeaders() {}

    static Map<String, String> of(HttpExecutor spec, Secrets secrets) {
        Map<String, String> headers = new HashMap<>();
        for (HttpExecutor.Header header : spec.headers()) {
            if (header.secretRef() != null) {
                headers.put(header.name(), value(header.secretRef(), secrets));
            }
        }
        HttpAuth auth = spec.auth();
        if (auth != null && auth.bearer() != null) {
            headers.put("Authorization", "Bearer " + value(auth.bearer().tokenSecretRef(), secrets));
        }
        if (auth != null && auth.basic() != null) {
            headers.put(
                    "Authorization",
                    basic(auth.basic().username(), secrets.text(auth.basic().passwordSecretRef())));
        }
        return Map.copyOf(headers);
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** The credential in these headers' Authorization, without its scheme. */
    static List<String> login(Map<String, String> headers) {
        return Stream.ofNullable(headers.get("Authorization"))
                .map(value -> value.substring(value.indexOf(' ') + 1))
                .toList();
    }

    static boolean isValue(String text) {
        return !text.isEmpty() && PRINTABLE.matchesAllOf(text);
    }

    private static String value(SecretRef ref, Secrets secrets) {
        String value = secrets.text(ref).strip();
        if (!isValue(value)) {
            throw new IllegalArgumentException(
                    "the secret " + ref + " goes in a header, so it must be one line of ASCII");
        }
        return value;
    }
}
