package io.hermes.rules.engine;

import com.google.common.collect.Maps;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Response;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished action, as later ones see it in {@code steps}.
 *
 * @param output JSON, or null where the answer is not there whole
 * @param credentials those in the answer that only the pod which made the call would recognize
 * @param erased whether the answer went with another event's erasure
 * @param response null unless an HTTP target answered, and in steps that an earlier version stored
 */
record FinishedStep(
        String status,
        byte @Nullable [] output,
        List<String> credentials,
        boolean erased,
        @Nullable Response response) {
    static final FinishedStep SKIPPED = of(Attempt.Outcome.SKIPPED, new byte[0]);
    static final FinishedStep FAILED = of(Attempt.Outcome.FAILED, new byte[0]);

    FinishedStep(String status, byte @Nullable [] output) {
        this(status, output, List.of(), false, null);
    }

    /** The answer reads as JSON where it is JSON, and else as text. */
    static FinishedStep of(Attempt.Outcome outcome, byte @Nullable [] answer) {
        if (answer == null) {
            return new FinishedStep(outcome.stored(), null);
        }
        return new FinishedStep(outcome.stored(), Json.write(Response.parse(answer)));
    }

    /** The step that a stored success or skip stands for. */
    static FinishedStep of(Attempt past) {
        return of(past.outcome(), past.hasWholeAnswer() ? past.output() : null).with(ResponseText.read(past.message()));
    }

    FinishedStep with(@Nullable Response answered) {
        if (answered == null) {
            return this;
        }
        Map<String, String> headers = new LinkedHashMap<>(answered.headers());
        // A short value, as in "x-authenticated: true", would be found in any text.
        List<String> secret = Maps.filterKeys(headers, Response::isCredential).values().stream()
                .filter(value -> value.length() >= 8)
                .toList();
        return new FinishedStep(status, output, secret, erased, answered.withHeaders(headers));
    }

    /** Whether it holds something that the target said, beyond a status. */
    boolean hasAnswer() {
        return (output != null && !Arrays.equals(output, SKIPPED.output()))
                || (response != null && !response.headers().isEmpty());
    }

    FinishedStep withoutAnswer() {
        return new FinishedStep(
                status, null, List.of(), true, response == null ? null : response.withHeaders(Map.of()));
    }

    FinishedStep withCredentials(List<String> more) {
        return new FinishedStep(
                status,
                output,
                Stream.concat(credentials.stream(), more.stream()).distinct().toList(),
                false,
                response);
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
        if (response != null) {
            step.put("response", response.document());
        }
        return step;
    }
}
