package io.hermes.connectors.kubernetes.watch;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * Where a watch stands, as it is kept with its lease.
 *
 * @param scope a hash of which objects it takes
 * @param value for {@code FIRST_LIST} when the watch began, and for {@code WATCH} the last resource version
 */
record WatchPosition(String scope, Phase phase, String value) {
    /** What the watch does next. */
    enum Phase {
        FIRST_LIST,
        LIST,
        WATCH
    }

    /** Kubernetes dates objects in whole seconds. */
    static WatchPosition first(String scope, Instant now) {
        return new WatchPosition(
                scope, Phase.FIRST_LIST, now.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** A position among other objects says nothing about these. */
    static Optional<WatchPosition> parse(String text, String scope) {
        List<String> parts = Splitter.on(' ').limit(3).splitToList(text);
        return parts.get(0).equals(scope)
                ? Optional.of(new WatchPosition(scope, Phase.valueOf(parts.get(1)), parts.get(2)))
                : Optional.empty();
    }

    WatchPosition at(String resourceVersion) {
        return new WatchPosition(scope, Phase.WATCH, resourceVersion);
    }

    WatchPosition expired() {
        return new WatchPosition(scope, Phase.LIST, "");
    }

    String text() {
        return scope + " " + phase + " " + value;
    }
}
