package io.hermes.connectors.kubernetes.execute;

import io.hermes.rules.engine.Run;
import java.util.regex.Pattern;

/**
 * How far an object has come.
 *
 * @param state one word, which holds no event data: what it is doing, or why it failed
 * @param message what its controller says of it
 */
record Standing(Run.Phase phase, String state, String message) {
    static final Standing PENDING = running("Pending");
    static final Standing RUNNING = running("Running");
    static final Standing SUCCEEDED = new Standing(Run.Phase.SUCCEEDED, "Succeeded", "");

    private static final Pattern WORD = Pattern.compile("[A-Z][A-Za-z]{1,48}");

    static Standing running(String state) {
        return new Standing(Run.Phase.RUNNING, state, "");
    }

    static Standing failed(String reason, String otherwise, String message) {
        return new Standing(
                Run.Phase.FAILED,
                WORD.matcher(reason).matches() && !reason.equals("Failed") ? reason : otherwise,
                message);
    }
}
