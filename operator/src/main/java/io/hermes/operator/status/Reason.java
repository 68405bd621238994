package io.hermes.operator.status;

import io.hermes.crds.report.Trouble;

/** The reasons for which the operator sets a condition to its unhealthy value. */
public enum Reason {
    // Accepted
    Invalid,
    Conflict,
    GateClosed,
    // ResolvedRefs
    RuntimeNotFound,
    ResourceNotFound,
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
    PodsMissing;

    public Trouble because(String message) {
        return new Trouble(name(), message);
    }
}
