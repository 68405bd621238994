package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finished action, as later ones see it in {@code steps}.
 *
 * @param output JSON, or null where the answer is not there whole
 * @param credentials those in the answer that only the pod which made the call would recognize
 * @param erased whether the answer went with another event's erasure
 */
record FinishedStep(String status, byte @Nullable [] output, List<String> credentials, boolean erased) {
    static final FinishedStep SKIPPED = of(Attempt.Outcome.SKIPPED, new byte[0]);
    static final FinishedStep FAILED = of(Attempt.Outcome.FAILED, new byte[0]);

    FinishedStep(String status, byte @Nullable [] output) {
        this(status, output, List.of(), false);
    }

    /** The answer reads as JSON where it is JSON, and else as text. */
    static FinishedStep of(Attempt.Outcome outcome, byte @Nullable [] answer) {
        if (answer == null) {
            return new FinishedStep(outcome.stored(), null);
        }
        Body body = Body.of(answer, Body.JSON);
        boolean isJson = answer.length > 0 && body.problem().isEmpty();
        return new FinishedStep(outcome.stored(), Json.write(isJson ? body.payload() : new String(answer, UTF_8)));
    }

    /** The step that a stored success or skip stands for. */
    static FinishedStep of(Attempt past) {
        return of(past.outcome(), past.hasWholeAnswer() ? past.output() : null);
    }

    boolean hasFailed() {
        return status.equals(Attempt.Outcome.FAILED.stored());
    }

    Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> step = new LinkedHashMap<>();
        step.put("status", status);
        if (output != null) {
            step.put("output", Json.read(output));
        }
        return step;
    }
}
