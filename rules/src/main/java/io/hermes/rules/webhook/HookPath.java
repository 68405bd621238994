package io.hermes.rules.webhook;

import com.google.common.base.CharMatcher;
import io.hermes.crds.collector.WebhookCollector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a webhook is served.
 *
 * @param base without a slash at its end
 * @param andBelow whether the path ended in a star
 */
public record HookPath(String base, boolean andBelow) {
    private static final CharMatcher SLASH = CharMatcher.is('/');
    // A route that trusts the start of a path must not be led out of it. Some servers end a segment at ; or \.
    private static final Pattern DOT_SEGMENT =
            Pattern.compile("(?i)(/|%2f|\\\\|%5c)(\\.|%2e){1,2}(/|%2f|\\\\|%5c|;|%3b|$)");
    private static final int LONGEST_BASE = 253;

    public static HookPath of(String path) {
        boolean andBelow = path.endsWith("/*");
        return new HookPath(trimmed(andBelow ? path.substring(0, path.length() - 1) : path), andBelow);
    }

    public static HookPath of(String collector, WebhookCollector spec) {
        return of(Objects.requireNonNullElse(spec.path(), WebhookCollector.defaultPath(collector)));
    }

    /** A trailing slash makes no difference. */
    public static String trimmed(String path) {
        return SLASH.trimTrailingFrom(path);
    }

    /** The bases under which a path with a star could serve this one, the longest first. */
    public static List<String> basesAbove(String path) {
        List<String> bases = new ArrayList<>();
        if (!DOT_SEGMENT.matcher(path).find()) {
            for (int at = path.lastIndexOf('/', LONGEST_BASE); at > 0; at = path.lastIndexOf('/', at - 1)) {
                bases.add(path.substring(0, at));
            }
        }
        return bases;
    }

    public boolean serves(String path) {
        return base.equals(trimmed(path)) || (andBelow && basesAbove(path).contains(base));
    }

    /**
     * The path for a made-up request: the one that was asked for, or else the base.
     *
     * @throws IllegalArgumentException if it is not served here
     */
    public String orAsked(@Nullable String asked) {
        String own = base.isEmpty() ? "/" : base;
        if (asked != null && (asked.contains("?") || !serves(asked))) {
            throw new IllegalArgumentException("the collector does not serve " + asked + "; give " + own
                    + (andBelow ? " or a path below it" : "") + ", without a query");
        }
        return asked == null ? own : asked;
    }
}
