package io.hermes.runtime.health;

import io.hermes.runtime.observe.FailureRun;
import java.time.Instant;
import java.util.List;

/**
 * One trouble: where, why, since when, and what to do. It holds nothing of an event or a sender.
 *
 * @param kind with {@code name}, the resource, which may be one that is gone
 * @param reason one CamelCase word, as in a Kubernetes condition
 * @param affects other resources whose deliveries it holds up
 */
public record Finding(
        String kind, String name, String reason, String message, Instant since, String remedy, List<Resource> affects) {
    /** The reason of an executor whose attempts all fail. */
    public static final String FAILING = "Failing";

    /** A resource, by its kind, such as {@code HermesRoute}, and its name. */
    public record Resource(String kind, String name) {}

    public boolean isAbout(String otherKind, String otherName) {
        return kind.equals(otherKind) && name.equals(otherName);
    }

    /** Where its start is kept. */
    FailureRun.Key noticedKey() {
        return new FailureRun.Key(FailureRun.Sort.NOTICED, kind, name, reason);
    }
}
