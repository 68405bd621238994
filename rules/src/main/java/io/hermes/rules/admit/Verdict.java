package io.hermes.rules.admit;

import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import java.util.List;

/**
 * What became of one proposed resource.
 *
 * @param problems why the proposed version was refused; empty if it was accepted
 * @param reason the kind of those problems
 * @param unresolved its references to executors and collectors that are not in force
 */
public record Verdict(ResourceId id, List<Problem> problems, Reason reason, List<Problem> unresolved, Serving serving) {
    /** Why the proposed version is, or is not, accepted. */
    public enum Reason {
        Accepted,
        Invalid,
        /** Another collector has its path. */
        Conflict,
        /** The runtime does not admit its namespace. */
        NamespaceNotAllowed,
        /** It would use the pod's own rights, identity or disk. */
        KindNotAllowed,
        /** Its namespace would have more, or larger, resources than the runtime allows. */
        LimitExceeded
    }

    /** Which version is in force. */
    public enum Serving {
        PROPOSED,
        LAST_GOOD,
        NONE
    }

    public boolean accepted() {
        return problems.isEmpty();
    }

    /** Whether it is valid by itself, and was refused only because another collector has its path. */
    public boolean conflicts() {
        return reason == Reason.Conflict;
    }

    /** Whether it names a collector of another namespace that is not shared with it. */
    public boolean lacksConsent() {
        return unresolved.stream().anyMatch(Links::isNotShared);
    }
}
