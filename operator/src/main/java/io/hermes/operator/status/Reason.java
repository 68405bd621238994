package io.hermes.operator.status;

import static java.util.stream.Collectors.joining;

import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Problem;
import java.util.List;

/** The reasons for which the operator sets a condition to its unhealthy value. */
public enum Reason {
    // Accepted
    Invalid,
    Conflict,
    GateClosed,
    NamespaceNotAllowed,
    KindNotAllowed,
    LimitExceeded,
    // ResolvedRefs
    RuntimeNotFound,
    ResourceNotFound,
    RefNotPermitted,
    SecretNotFound,
    ClaimNotFound,
    // Programmed
    NotAccepted,
    Pending,
    Migrating,
    NoReadyPod,
    PodUnreachable,
    NotServing,
    NameTaken,
    ApplyFailed,
    // Degraded
    PodsMissing,
    TokensMissing;

    public Trouble because(String message) {
        return new Trouble(name(), message);
    }

    Trouble because(List<Problem> problems) {
        return because(problems.stream().map(Problem::toString).collect(joining("\n")));
    }
}
