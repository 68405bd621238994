package io.hermes.rules.explain;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.RouteWaits;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.SetAside;
import io.hermes.rules.event.Event;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps of a message only what is known to hold no event data: Hermes's own words, and names from the rules. A message
 * of any other form is hidden whole, so a new kind of failure cannot leak.
 */
public final class SafeText {
    // It does not end in a colon, which would be the one before the cause.
    private static final String HOST = "[\\w.:\\[\\]-]*[\\w\\]]";

    // The engine words these from the rules alone.
    private static final Set<String> OWN_REASONS = Set.of(
            "",
            "WhenFalse",
            "Cancelled",
            "Rerouted",
            "Expired",
            "CircuitOpen",
            "RouteMissing",
            "ActionMissing",
            "ExecutorMissing",
            "TooLarge",
            SetAside.REASON,
            CancelKey.REASON,
            RouteWaits.EARLIER_CANCELLED,
            Seat.TIMEOUT,
            "InternalError",
            Attempt.ANSWER_NOT_WHOLE);

    private static final Pattern OWN_START = Pattern.compile(String.join(
            "|",
            "the target answered \\d{3}(, and Hermes follows no redirect; set the final URL|, and succeededWhen (is false|fails))?",
            "the database answered [0-9A-Z]{5}",
            "the script exited with \\d+",
            "no answer within \\d+ms",
            "cannot connect to " + HOST + "(: Connection refused)?",
            "the name of " + HOST + " does not resolve",
            HOST + " (did not answer in time|closed the connection before it had answered)",
            "(TLS with|the exchange with) " + HOST + " failed",
            "the connection to " + HOST + " broke",
            "no OAuth2 token from " + HOST,
            "the target was down for longer than circuitBreaker.maxAge: \\w+",
            "the pod or consumer that held this delivery did not say in time how it ended",
            "the pod was shutting down",
            "[\\w.:%]+ is the runtime's own pod, which an attached namespace may not call; name a Service or another host",
            "it did not end within (\\d+ms|expireAfter)",
            "stopped, because its lease was cancelled or could not be renewed",
            "a batch of \\d+ failed together"));

    // A template's failure starts with its expression, and a problem with the route or the field that it is about.
    private static final Pattern EXPRESSION = Pattern.compile("((?:ordering|cancelOn)\\.\\w+: )?[^\"]+?(?=: )");
    private static final Pattern SUBJECT = Pattern.compile(
            "(the body is not valid [\\w-]+|route [\\w./-]+, (?:ordering|cancelOn)\\.\\w+|[\\w./-]+)(?=: )");
    private static final Pattern OWN_PROBLEM = Pattern.compile("the body has more than \\d+ records; send it in parts"
            + "|the row has \\d+ cells, and the first row names \\d+; put a cell that holds a comma in quotes");
    private static final Pattern POSITION = Pattern.compile(" at line \\d+, column \\d+$");

    private SafeText() {}

    /** The message of an attempt. {@code called} is false for one that the engine decided without a call. */
    public static String ofAttempt(String reason, boolean called, String message) {
        if (message.isEmpty() || (!called && OWN_REASONS.contains(reason))) {
            return message;
        }
        return start(reason.equals(CallResult.TEMPLATE_FAILED) ? EXPRESSION : OWN_START, message);
    }

    /** Why an event is undecodable, or an expression failed on it. */
    public static String ofProblem(String problem) {
        if (OWN_PROBLEM.matcher(problem).matches()) {
            return problem;
        }
        Matcher position = POSITION.matcher(problem);
        return start(SUBJECT, problem)
                + (problem.startsWith("the body is not valid ") && position.find() ? position.group() : "");
    }

    /** A failure for places that outlive the event, or that speak of many: alerts, status and the circuit's log line. */
    public static String ofFailure(CallResult result) {
        return ofFailure(result.reason(), result.message());
    }

    /** The same, of an attempt's reason and message. */
    public static String ofFailure(String reason, String message) {
        Matcher own = OWN_START.matcher(message);
        return own.lookingAt() ? reason + ": " + own.group() : reason;
    }

    /** Whether this is an alert that says more of a failure than {@link #ofFailure} does, as the first release's did. */
    public static boolean quotesAnAnswer(Event event) {
        if (!Rules.isAlerts(event.collector())
                || !(event.body().payload() instanceof Map<?, ?> facts)
                || !(facts.get("last_failure") instanceof String failure)) {
            return false;
        }
        int colon = failure.indexOf(": ");
        return colon >= 0 && !OWN_START.matcher(failure.substring(colon + 2)).matches();
    }

    private static String start(Pattern safe, String text) {
        Matcher start = safe.matcher(text);
        if (!start.lookingAt()) {
            return Redaction.HIDDEN;
        }
        return start.end() == text.length() ? text : start.group() + ": " + Redaction.HIDDEN;
    }
}
