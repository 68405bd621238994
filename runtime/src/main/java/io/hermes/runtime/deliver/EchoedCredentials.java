package io.hermes.runtime.deliver;

import com.google.common.collect.Sets;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.config.Scrubber;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps people from seeing a credential that a target echoed into a chain, such as an OAuth2 token. Only the pod that
 * sent it knows it, so it is noted beside the answer, which holds it anyway.
 */
final class EchoedCredentials {
    private EchoedCredentials() {}

    /** Notes those in the call's answer that the configuration's scrubber does not know. */
    static Change noted(Change change, CallResult result, Scrubber ofCall, Scrubber configured) {
        if (change.after().isEmpty() || Arrays.equals(result.output(), result.shown())) {
            return change;
        }
        List<String> echoed = Sets.difference(ofCall.values(), configured.values()).stream()
                .filter(credential -> holds(result.output(), List.of(credential)))
                .sorted()
                .toList();
        return echoed.isEmpty()
                ? change
                : change.withProgress(progress ->
                        progress.withCredentialsIn(change.before().task().action(), echoed));
    }

    /** The event for whatever logs this body or makes other events of it. */
    static Event hiddenIfIn(Body body, Event event, Delivery delivery) {
        List<String> credentials = delivery.progress().credentials();
        return !credentials.isEmpty() && holds(body.bytes(), credentials)
                ? event.redacting(Redaction.WHOLE_BODY)
                : event;
    }

    /** A template's failure can quote what it read. */
    static Change scrubbed(Change change) {
        List<String> credentials = change.before().progress().credentials();
        return credentials.isEmpty()
                ? change
                : change.withAttempt(attempt ->
                        attempt.because(attempt.reason(), new Scrubber(credentials).scrub(attempt.message())));
    }

    private static boolean holds(byte[] bytes, List<String> credentials) {
        return !Arrays.equals(bytes, new Scrubber(credentials).scrub(bytes));
    }
}
