package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.event.Response;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.observe.Telemetry;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what an executor says into what the engine decides on. */
final class CallResults {
    /** The reason of a call that Hermes stopped for its own sake. It says nothing about the target. */
    static final String INTERRUPTED = Telemetry.INTERRUPTED;

    private static final int KEPT_AT_EACH_END = 1000;
    // One event can cause these, by being slow or by crashing what serves it.
    private static final Set<String> NO_ANSWER =
            Set.of("Timeout", "ConnectionLost", "HTTP 502", "HTTP 503", "HTTP 504");

    private CallResults() {}

    /** An executor gives the deliveries that it sent in one request the very same outcome. */
    static List<CallResult> of(List<Outcome> outcomes, Scrubber secrets) {
        if (outcomes.size() == 1) {
            return List.of(of(outcomes.get(0), 1, secrets));
        }
        IdentityHashMap<Outcome, Integer> sharers = new IdentityHashMap<>();
        outcomes.forEach(outcome -> sharers.merge(outcome, 1, Integer::sum));
        IdentityHashMap<Outcome, CallResult> results = new IdentityHashMap<>();
        sharers.forEach((outcome, count) -> results.put(outcome, of(outcome, count, secrets)));
        return outcomes.stream()
                .map(outcome -> requireNonNull(results.get(outcome)))
                .toList();
    }

    static CallResult of(Outcome outcome, int sharedBy, Scrubber secrets) {
        boolean aboutOthers = sharedBy > 1
                && outcome.kind() != Outcome.Kind.SUCCEEDED
                && kind(outcome) != CallResult.Kind.NO_CONNECTION;
        // What a target says of a batch can quote any of its events.
        String message = aboutOthers ? "a batch of " + sharedBy + " failed together" : secrets.scrub(outcome.message());
        return new CallResult(
                kind(outcome),
                outcome.reason(),
                shortened(message),
                outcome.output(),
                secrets.scrub(outcome.output()),
                outcome.retryAfter(),
                sharedBy,
                outcome.kind() == Outcome.Kind.UNAVAILABLE,
                scrubbed(outcome.response(), secrets));
    }

    /** A target may echo a secret header, which no later action needs. Most responses are never read, so this is a view. */
    private static @Nullable Response scrubbed(@Nullable Response response, Scrubber secrets) {
        return response == null
                ? null
                : response.withHeaders(Maps.transformValues(response.headers(), value -> secrets.scrub(value)));
    }

    /** An answer's cause is at its start, and a script's at its end. */
    private static String shortened(String message) {
        return message.length() <= 2 * KEPT_AT_EACH_END
                ? message
                : message.substring(0, KEPT_AT_EACH_END) + "…" + message.substring(message.length() - KEPT_AT_EACH_END);
    }

    static CallResult.Kind kind(Outcome outcome) {
        String reason = outcome.reason();
        return switch (outcome.kind()) {
            case SUCCEEDED -> CallResult.Kind.SUCCEEDED;
            case FAILED ->
                reason.equals(CallResult.TEMPLATE_FAILED) ? CallResult.Kind.NOT_SENT : CallResult.Kind.REFUSED;
            case UNREACHABLE -> NO_ANSWER.contains(reason) ? CallResult.Kind.NO_ANSWER : CallResult.Kind.NO_CONNECTION;
            case UNAVAILABLE -> CallResult.Kind.NO_CONNECTION;
            case RETRY ->
                reason.equals(INTERRUPTED) || outcome.equals(Outcome.HELD_BACK)
                        ? CallResult.Kind.INTERRUPTED
                        : reason.equals("HTTP 429") || !outcome.retryAfter().isZero()
                                ? CallResult.Kind.THROTTLED
                                : CallResult.Kind.ERROR;
        };
    }
}
