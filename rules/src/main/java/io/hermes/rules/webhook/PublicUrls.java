package io.hermes.rules.webhook;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The URLs that a sender may have signed: a proxy hides the scheme, and a sender may add or drop the port. */
final class PublicUrls {
    private static final Pattern PORT = Pattern.compile("^(https?://[^/?]+?)(?::\\d+)?(?=/|$)");

    private PublicUrls() {}

    /** The likeliest comes first, and the others are worked out only when they are asked for. */
    static Stream<String> of(@Nullable String publicUrl, WebhookRequest request) {
        String host = request.headers().getOrDefault("x-forwarded-host", request.header("host"));
        String query = request.query().isEmpty() ? "" : "?" + request.query();
        Stream<String> bases = publicUrl != null
                ? Stream.of(publicUrl.split("\\?", 2)[0])
                : Stream.of("https://" + host + request.path(), "http://" + host + request.path());
        return bases.flatMap(base -> Stream.of(
                        base,
                        PORT.matcher(base).replaceFirst("$1"),
                        PORT.matcher(base).replaceFirst(base.startsWith("https") ? "$1:443" : "$1:80")))
                .distinct()
                .map(base -> base + query);
    }
}
