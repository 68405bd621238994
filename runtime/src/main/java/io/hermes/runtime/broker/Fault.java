package io.hermes.runtime.broker;

import com.google.common.base.Throwables;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.net.HostGuard;
import java.util.Objects;
import java.util.function.BiFunction;

/** What can go wrong with a broker, in words that are the same for all of them. */
public enum Fault {
    UNREACHABLE("BrokerUnreachable", Outcome::unreachable, "%s cannot be reached (%s). Check its address and health."),
    TLS("TlsFailed", Outcome::unreachable, "TLS with %s failed (%s). Check the certificates and the host name."),
    LOGIN("AuthenticationFailed", Outcome::unreachable, "%s refused the login (%s). Check the user and the Secret."),
    DENIED("AccessDenied", Outcome::retry, "%s denied access (%s). Grant it to this user."),
    NO_TOPIC("TopicMissing", Outcome::retry, "%s has no such topic (%s). Create it, or correct its name."),
    INVALID(BrokerTemplates.REFUSED, Outcome::failed, "%s cannot take this message (%s)."),
    ADDRESS(HostGuard.REASON, Outcome::failed, "%s is refused: %s."),
    OTHER("BrokerError", Outcome::retry, "%s failed (%s).");

    private final String reason;

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiFunction<String, String, Outcome> outcome;

    private final String message;

    Fault(String reason, BiFunction<String, String, Outcome> outcome, String message) {
        this.reason = reason;
        this.outcome = outcome;
        this.message = message;
    }

    public Trouble trouble(Object broker, String detail) {
        return new Trouble(reason, message.formatted(broker, detail));
    }

    public Outcome outcome(Object broker, String detail) {
        return outcome.apply(reason, message.formatted(broker, detail));
    }

    /** The first line of the innermost cause, which is where clients put what happened. */
    static String detail(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        return Objects.requireNonNullElse(cause.getMessage(), "")
                .lines()
                .findFirst()
                .orElse(cause.getClass().getSimpleName());
    }
}
