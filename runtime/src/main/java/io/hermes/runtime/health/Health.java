package io.hermes.runtime.health;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The judgement of a runtime's health, which every view of it shows.
 *
 * @param status ok without troubles, down while the store cannot be used, and else degraded
 * @param troubles the gravest first
 * @param backlog null while it is down, as is {@code errorRate}
 */
public record Health(
        String status,
        List<Finding> troubles,
        Store store,
        @Nullable Backlog backlog,
        @Nullable Double errorRate) {
    /** The database and the spool, as one pod sees them. */
    public record Store(
            String kind, boolean reachable, @Nullable Long oldestTransactionSeconds, long spooledBytes) {}

    /** The deliveries of all executors. */
    public record Backlog(long waiting, long oldestSeconds, long deadLetters) {}

    /** The gravest trouble that is the resource's own, or that affects it. */
    public Optional<Finding> of(String kind, String name) {
        var resource = new Finding.Resource(kind, name);
        return troubles.stream()
                .filter(trouble ->
                        trouble.isAbout(kind, name) || trouble.affects().contains(resource))
                .findFirst();
    }
}
