package io.hermes.runtime.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A chain's finished actions by name, which is how it keeps its progress while its route is edited. */
record Steps(Map<String, @Nullable Object> byName) {
    static final Steps NONE = new Steps(Map.of());

    // No action can have this name.
    private static final String ENDED = ".";

    @SuppressWarnings("unchecked") // Only bytes() writes them.
    static Steps of(byte @Nullable [] stored) {
        return stored == null || stored.length == 0
                ? NONE
                : new Steps((Map<String, @Nullable Object>) requireNonNull(Json.read(stored)));
    }

    boolean has(String action) {
        return byName.containsKey(action);
    }

    /** The output reads as JSON where it is JSON, and else as text. */
    Steps plus(String action, Attempt.Outcome outcome, byte[] output) {
        Map<String, @Nullable Object> step = new LinkedHashMap<>();
        step.put("status", outcome.stored());
        step.put("output", parse(output));
        Map<String, @Nullable Object> steps = new LinkedHashMap<>(byName);
        steps.put(action, step);
        return new Steps(steps);
    }

    private static @Nullable Object parse(byte[] output) {
        Body body = Body.of(output, Body.JSON);
        return output.length > 0 && body.problem().isEmpty() ? body.payload() : new String(output, UTF_8);
    }

    Steps only(Predicate<String> action) {
        Map<String, @Nullable Object> steps = new LinkedHashMap<>(byName);
        steps.keySet().removeIf(action.negate());
        return new Steps(steps);
    }

    /** The same steps for an action after which nothing follows, since its chain went on without it. */
    Steps ended() {
        return plus(ENDED, Attempt.Outcome.SKIPPED, new byte[0]);
    }

    boolean hasEnded() {
        return has(ENDED);
    }

    Scope in(Scope scope) {
        return scope.with("steps", byName);
    }

    byte[] bytes() {
        return byName.isEmpty() ? new byte[0] : Json.write(byName);
    }
}
