package io.hermes.operator.status;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.rules.admit.Admission;
import io.hermes.rules.admit.Admitter;
import io.hermes.rules.admit.Verdict;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The outcome of admission for one runtime. */
public final class Admitted {
    static final String NO_ROOM =
            "the runtime's configuration has no room for more from this namespace; delete resources or make them smaller, or use another runtime";

    private final Proposal proposal;
    private final Admission admission;
    private final GrantedSecrets secrets;
    private final List<SpecVerdict> members = new ArrayList<>();

    /**
     * Judges a runtime's collectors, routes and executors.
     *
     * @param full the namespaces that may not grow, of which the runtime's own is the empty name
     */
    public Admitted(Admitter admitter, Proposal proposal, MountedConfig before, Set<String> full) {
        this.proposal = proposal;
        List<CustomResource<?, ?>> lastGood = new ArrayList<>();
        List<CustomResource<?, ?>> proposed = new ArrayList<>(List.of(proposal.runtime()));
        List<CustomResource<?, ?>> judged = new ArrayList<>();
        if (proposal.runtimeServes()) {
            lastGood.add(proposal.runtime());
        }
        for (CustomResource<?, ?> member : proposal.members()) {
            Optional<CustomResource<?, ?>> kept = before.lastGood(member);
            kept.ifPresent(lastGood::add);
            if (full.contains(ResourceName.of(member).namespace())
                    && kept.filter(same -> same.getSpec().equals(member.getSpec()))
                            .isEmpty()) {
                kept.ifPresent(proposed::add);
                members.add(new SpecVerdict(member, Reason.LimitExceeded.because("spec: " + NO_ROOM), null));
            } else {
                proposed.add(member);
                judged.add(member);
            }
        }
        for (CustomResource<?, ?> member : proposal.leaving()) {
            CustomResource<?, ?> kept = before.lastGood(member).orElseThrow();
            lastGood.add(kept);
            proposed.add(kept);
            members.add(new SpecVerdict(member, RuntimeRefs.notFound(member, true), null));
        }
        admission = admitter.admit(Resources.of(lastGood, before.labels()), Resources.of(proposed, proposal.labels()));
        secrets = new GrantedSecrets(admission.inForce(), proposal.usable(), before, full);
        for (CustomResource<?, ?> member : judged) {
            Verdict verdict = requireNonNull(admission.verdicts().get(ResourceId.of(member)));
            members.add(new SpecVerdict(member, refusal(verdict), unresolved(member, verdict)));
        }
    }

    /** Says what is wrong with a runtime's own spec. */
    public static @Nullable Trouble refusal(HermesRuntime runtime) {
        var verdicts =
                Admission.admit(Resources.NONE, Resources.of(List.of(runtime))).verdicts();
        return refusal(requireNonNull(verdicts.get(ResourceId.of(runtime))));
    }

    /** Adds the Secrets that it lacks to the verdict on the runtime. */
    public SpecVerdict runtime(SpecVerdict verdict) {
        return verdict.unresolved() != null
                ? verdict
                : new SpecVerdict(verdict.resource(), verdict.refused(), secrets.missingFor(verdict.resource()));
    }

    public List<SpecVerdict> members() {
        return members;
    }

    /** The namespaces that ask to be served, and that the runtime admits. */
    public Set<String> attached() {
        return Sets.intersection(
                proposal.labels().keySet(), admission.inForce().namespaces().attached());
    }

    /** Gives the configuration that follows an earlier one. */
    public MountedConfig config(MountedConfig before, Instant now) {
        Set<String> attached = attached();
        Map<String, Map<String, String>> labels = new HashMap<>(proposal.labels());
        labels.keySet()
                .removeIf(namespace -> !attached.contains(namespace)
                        && !namespace.equals(proposal.runtime().getMetadata().getNamespace()));
        return before.next(admission.inForce().all(), labels, secrets.values(), now);
    }

    private @Nullable Trouble unresolved(CustomResource<?, ?> member, Verdict verdict) {
        if (verdict.unresolved().isEmpty()) {
            return secrets.missingFor(member);
        }
        return (verdict.lacksConsent() ? Reason.RefNotPermitted : Reason.ResourceNotFound)
                .because(verdict.unresolved());
    }

    private static @Nullable Trouble refusal(Verdict verdict) {
        return switch (verdict.reason()) {
            case Accepted -> null;
            case Invalid -> Reason.Invalid.because(verdict.problems());
            case Conflict -> Reason.Conflict.because(verdict.problems());
            case NamespaceNotAllowed -> Reason.NamespaceNotAllowed.because(verdict.problems());
            case KindNotAllowed -> Reason.KindNotAllowed.because(verdict.problems());
            case LimitExceeded -> Reason.LimitExceeded.because(verdict.problems());
        };
    }
}
