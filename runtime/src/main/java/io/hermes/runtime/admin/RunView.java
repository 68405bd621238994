package io.hermes.runtime.admin;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Task;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.history.History;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a delivery has running outside, such as a Job.
 *
 * @param id its label {@code hermes.io/run}, which finds it where its name is hidden. Only what was created has one.
 */
record RunView(@Nullable String id, String kind, String name, String state, Instant startedAt, Instant deadline) {
    static Optional<RunView> of(Delivery delivery, History history, Redaction redaction) {
        return (delivery.awaitsRun() ? history.runOf(delivery) : Optional.<Run>empty())
                .map(run -> new RunView(
                        run.target().name().endsWith(run.id()) ? run.id() : null,
                        run.target().kind(),
                        redaction.hidesAnything()
                                ? Redaction.HIDDEN
                                : run.target().name(),
                        run.state(),
                        Instant.ofEpochMilli(run.startedAt()),
                        Instant.ofEpochMilli(run.deadline())));
    }

    String why(Task task) {
        return "Action %s of route %s waits for the %s %s, which is %s. It times out at %s."
                .formatted(
                        task.action(),
                        task.route(),
                        kind,
                        name.equals(Redaction.HIDDEN) && id != null ? "with the label hermes.io/run=" + id : name,
                        state,
                        deadline.truncatedTo(ChronoUnit.SECONDS));
    }
}
