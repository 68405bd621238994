package io.hermes.runtime.health;

import io.hermes.runtime.observe.FailureRun;

/** Trouble that a pod finds in itself, such as a broker that it cannot reach. The message holds no secret. */
public record PodTrouble(String kind, String name, String reason, String message) {
    /** An open circuit. Its message is the last failure. */
    public static final String CIRCUIT_OPEN = "CircuitOpen";
    /** A collector or executor that could not be started. */
    public static final String NOT_SERVING = "NotServing";
    /** The store answers, but events were not committed. */
    public static final String COMMITS_FAILING = "CommitsFailing";
    /** Events wait in the spool. */
    public static final String SPOOLING = "Spooling";

    FailureRun.Key key() {
        return new FailureRun.Key(FailureRun.Sort.SEEN_IN_A_POD, kind, name, reason);
    }
}
