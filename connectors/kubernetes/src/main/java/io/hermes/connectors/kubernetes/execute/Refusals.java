package io.hermes.connectors.kubernetes.execute;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Outcome;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** Says what a failed request means for its delivery. */
final class Refusals {
    static final String QUOTA = "QuotaExceeded";
    static final String UNREACHABLE = "ApiUnreachable";

    private static final Pattern OF_QUOTA = Pattern.compile(
            "is forbidden: (exceeded quota|status unknown for quota): |^Operation cannot be fulfilled on resourcequotas");
    private static final Pattern OF_OUTAGE = Pattern.compile(
            "failed calling webhook|etcdserver: (?!request is too large)|resource quota evaluation timed out");
    private static final Set<String> OF_RIGHTS = Set.of("ConsentMissing", "RightMissing", "Unauthorized");

    private Refusals() {}

    /** {@code explained} is what the failure means for any request. */
    static Outcome outcome(RuntimeException failure, Trouble explained) {
        int code = code(failure);
        String said = failure instanceof KubernetesClientException refusal && refusal.getStatus() != null
                ? requireNonNullElse(refusal.getStatus().getMessage(), "")
                : "";
        String message = "the API server answered " + code + (said.isEmpty() ? "" : ": " + said);
        if (code == 0 || OF_RIGHTS.contains(explained.reason())) {
            return Outcome.unavailable(explained.reason(), explained.message());
        } else if ((code == 403 || code == 409) && OF_QUOTA.matcher(said).find()) {
            return Outcome.unavailable(QUOTA, message);
        } else if (code == 429
                || code > 500
                || (code == 500 && OF_OUTAGE.matcher(said).find())) {
            return Outcome.unavailable(UNREACHABLE, message);
        } else if (code == 500
                && !said.startsWith("failed to create typed patch object")) { // As an Apply says of a wrong field.
            return Outcome.retry("HTTP 500", message);
        }
        return switch (code) {
            case 403 -> Outcome.failed("Forbidden", message);
            case 404 -> Outcome.retry("NotFound", message);
            case 409 ->
                said.endsWith("already exists")
                        ? Outcome.failed("AlreadyExists", message)
                        : Outcome.retry("Conflict", message);
            default -> Outcome.failed("Invalid", message);
        };
    }

    /** 0 if there was no answer. */
    static int code(RuntimeException failure) {
        return failure instanceof KubernetesClientException refusal ? Math.max(0, refusal.getCode()) : 0;
    }

    /** Whether the request may have taken effect all the same. */
    static boolean leavesDoubt(RuntimeException failure) {
        return code(failure) >= 500
                || (code(failure) == 0
                        && Throwables.getCausalChain(failure).stream()
                                .noneMatch(cause -> cause instanceof ConnectException
                                        || cause instanceof HttpConnectTimeoutException
                                        || cause instanceof SSLHandshakeException));
    }
}
