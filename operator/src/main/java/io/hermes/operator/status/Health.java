package io.hermes.operator.status;

import com.google.common.base.Ascii;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.hermes.crds.report.Trouble;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is wrong with a resource, if anything, under each condition that can be wrong by itself. */
public record Health(
        @Nullable Trouble refused,
        @Nullable Trouble unresolved,
        @Nullable Trouble unprogrammed,
        @Nullable Trouble degraded,
        String whenReady) {
    static final String READY = "Ready";
    static final String DEGRADED = "Degraded";
    private static final int MAX_MESSAGE = 4096;

    /** Gives the five conditions. A transition time moves only when its condition's status does. */
    List<Condition> conditions(long generation, List<Condition> before, Instant now) {
        Trouble unready = refused != null ? refused : unresolved != null ? unresolved : unprogrammed;
        List<Condition> conditions = List.of(
                condition("Accepted", refused, "The spec is valid."),
                condition("ResolvedRefs", unresolved, "All that it refers to exists."),
                condition("Programmed", unprogrammed, "Every ready pod runs this generation."),
                condition(
                        READY,
                        unready,
                        degraded == null ? whenReady : "It is in force, but Degraded: " + degraded.reason() + "."),
                condition(DEGRADED, degraded, "Nothing is known to be wrong."));
        for (Condition condition : conditions) {
            condition.setObservedGeneration(generation);
            condition.setLastTransitionTime(find(before, condition.getType())
                    .filter(earlier -> earlier.getStatus().equals(condition.getStatus()))
                    .map(Condition::getLastTransitionTime)
                    .orElseGet(() -> now.truncatedTo(ChronoUnit.SECONDS).toString()));
        }
        return conditions;
    }

    /** The present trouble in a word, for {@code kubectl get}. */
    @Nullable
    String trouble() {
        return degraded == null ? null : degraded.reason();
    }

    static Optional<Condition> find(List<Condition> conditions, String type) {
        return conditions.stream()
                .filter(condition -> type.equals(condition.getType()))
                .findFirst();
    }

    static boolean isHealthy(Condition condition) {
        return "True".equals(condition.getStatus()) != DEGRADED.equals(condition.getType());
    }

    private static Condition condition(String type, @Nullable Trouble trouble, String whenHealthy) {
        boolean inverted = type.equals(DEGRADED);
        Trouble said = trouble != null ? trouble : new Trouble(inverted ? "Healthy" : type, whenHealthy);
        return new ConditionBuilder()
                .withType(type)
                .withStatus((trouble == null) != inverted ? "True" : "False")
                .withReason(said.reason())
                .withMessage(Ascii.truncate(said.message(), MAX_MESSAGE, "..."))
                .build();
    }
}
