package io.hermes.rules.explain;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one action would send.
 *
 * @param kind the executor's kind, or empty if there is no such executor
 * @param reason why it sends nothing, or what delays it
 * @param method for http, with {@code url}; what comes from a Secret is only named
 * @param headers for http and brokers
 * @param params the action's params, and the executor's own templates, rendered
 * @param unchanged whether the body is the event's own, byte for byte
 */
public record Preview(
        String name,
        String executor,
        String kind,
        Result result,
        String reason,
        @Nullable String method,
        @Nullable String url,
        Map<String, String> headers,
        Map<String, String> params,
        @Nullable String contentType,
        @Nullable String body,
        boolean unchanged) {

    /** What the action comes to. */
    public enum Result {
        sends,
        /** Its {@code when} is false. */
        skipped,
        /** It would be dead without reaching a target, most often because a template or its route's ordering key fails. */
        fails,
        /** An earlier action fails. */
        blocked,
        /** It reads the output of an earlier action, or the other events of its group, which were not given. */
        depends
    }

    /** The same, with each text that it would send passed through {@code scrub}. */
    public Preview scrubbed(UnaryOperator<String> scrub) {
        return new Preview(
                name,
                executor,
                kind,
                result,
                scrub.apply(reason),
                method,
                url == null ? null : scrub.apply(url),
                new LinkedHashMap<>(Maps.transformValues(headers, scrub::apply)),
                new LinkedHashMap<>(Maps.transformValues(params, scrub::apply)),
                contentType,
                body == null ? null : scrub.apply(body),
                unchanged);
    }

    static Preview without(String action, String executor, String kind, Result result, String reason) {
        return new Preview(action, executor, kind, result, reason, null, null, Map.of(), Map.of(), null, null, false);
    }
}
