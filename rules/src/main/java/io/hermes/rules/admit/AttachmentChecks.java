package io.hermes.rules.admit;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.kind.PodAccess;
import io.hermes.rules.manifest.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What refuses a resource only because it is of another namespace than its runtime. */
final class AttachmentChecks {
    private AttachmentChecks() {}

    static Problem notAdmitted(String namespace) {
        return new Problem(
                "spec.runtimeRef.namespace",
                "the runtime does not admit the namespace " + namespace
                        + "; have its owner add it to namespaces.names, or give it the labels of namespaces.selector");
    }

    static List<Problem> podAccess(Object spec) {
        if (spec instanceof CollectorSpec collector) {
            return podAccess(Kinds.COLLECTORS.of(collector).name(), Kinds.COLLECTORS.podAccess(collector));
        }
        return spec instanceof ExecutorSpec executor
                ? podAccess(Kinds.EXECUTORS.of(executor).name(), Kinds.EXECUTORS.podAccess(executor))
                : List.of();
    }

    private static List<Problem> podAccess(String kind, Set<PodAccess> access) {
        String what = access.stream()
                .sorted()
                .map(one -> one.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" and "));
        return access.isEmpty()
                ? List.of()
                : List.of(
                        new Problem(
                                "spec." + kind,
                                "this would use the " + what
                                        + " of the runtime's pods, which only the runtime's own namespace may; use another kind, or a runtime of your own"));
    }
}
