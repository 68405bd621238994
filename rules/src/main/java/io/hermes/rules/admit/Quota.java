package io.hermes.rules.admit;

import io.hermes.crds.Sizes;
import io.hermes.crds.runtime.AttachedNamespaces;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is left of the resources that one attached namespace may have. */
final class Quota {
    private final AttachedNamespaces.Limits limits;
    private final Map<String, Integer> counts = new HashMap<>();
    private long bytesLeft;

    Quota(AttachedNamespaces.Limits limits) {
        this.limits = limits;
        this.bytesLeft = Sizes.parse(limits.specSize());
    }

    /** Takes room for a resource, or says why there is none. */
    List<Problem> take(String kind, CheckedSpec spec) {
        String field = switch (kind) {
            case ResourceId.COLLECTOR -> "collectors";
            case ResourceId.EXECUTOR -> "executors";
            default -> "routes";
        };
        int most = Map.of("collectors", limits.collectors(), "executors", limits.executors())
                .getOrDefault(field, limits.routes());
        if (counts.getOrDefault(kind, 0) >= most) {
            return refusal("a namespace may have " + most + " " + field + " in this runtime; delete one", field);
        }
        if (spec.size() > bytesLeft) {
            return refusal(
                    "the specs of a namespace may take " + limits.specSize() + " in this runtime, and this one's "
                            + spec.size() + " bytes do not fit; make it or others smaller",
                    "specSize");
        }
        counts.merge(kind, 1, Integer::sum);
        bytesLeft -= spec.size();
        return List.of();
    }

    /** Gives back what {@link #take} took. */
    void release(String kind, CheckedSpec spec) {
        counts.merge(kind, -1, Integer::sum);
        bytesLeft += spec.size();
    }

    private static List<Problem> refusal(String message, String limit) {
        return List.of(new Problem("spec", message + ", or have the runtime's owner raise namespaces.limits." + limit));
    }
}
