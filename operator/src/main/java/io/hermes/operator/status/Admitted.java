package io.hermes.operator.status;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.rules.admit.Admission;
import io.hermes.rules.admit.Verdict;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.SecretRefs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of admission for one runtime.
 *
 * @param serving the versions in force
 * @param secrets the keys that those refer to, in base64
 */
public record Admitted(
        SpecVerdict runtime,
        List<SpecVerdict> members,
        List<CustomResource<?, ?>> serving,
        Map<SecretRef, String> secrets) {

    /**
     * Judges a runtime's collectors, routes and executors.
     *
     * @param servingRuntime the version of the runtime that is in force
     * @param usable the data of the Secrets that carry the label, by name
     */
    public static Admitted of(
            SpecVerdict runtime,
            @Nullable HermesRuntime servingRuntime,
            List<CustomResource<?, ?>> members,
            Map<String, Map<String, String>> usable,
            MountedConfig before) {
        List<CustomResource<?, ?>> lastGood = new ArrayList<>();
        members.forEach(member -> before.lastGood(member).ifPresent(lastGood::add));
        Admission admission = Admission.admit(Resources.of(lastGood), Resources.of(members));

        List<CustomResource<?, ?>> serving = new ArrayList<>(admission.inForce().all());
        if (servingRuntime != null) {
            serving.add(servingRuntime);
        }
        Map<SecretRef, String> secrets = new HashMap<>();
        serving.stream()
                .flatMap(resource -> secretRefs(resource).values().stream())
                .forEach(ref -> value(ref, usable).ifPresent(value -> secrets.put(ref, value)));

        List<SpecVerdict> rulings = members.stream()
                .map(member -> {
                    Verdict verdict = requireNonNull(admission.verdicts().get(ResourceId.of(member)));
                    return new SpecVerdict(
                            member,
                            refusal(verdict),
                            verdict.unresolved().isEmpty()
                                    ? missingSecrets(member, usable)
                                    : Reason.ResourceNotFound.because(sentences(verdict.unresolved())));
                })
                .toList();
        Trouble unresolved =
                runtime.unresolved() != null ? runtime.unresolved() : missingSecrets(runtime.resource(), usable);
        return new Admitted(
                new SpecVerdict(runtime.resource(), runtime.refused(), unresolved), rulings, serving, secrets);
    }

    /** Says what is wrong with a runtime's own spec. */
    public static @Nullable Trouble refusal(HermesRuntime runtime) {
        var verdicts =
                Admission.admit(Resources.NONE, Resources.of(List.of(runtime))).verdicts();
        return refusal(requireNonNull(verdicts.get(ResourceId.of(runtime))));
    }

    @Override
    public String toString() {
        return members.toString();
    }

    private static @Nullable Trouble refusal(Verdict verdict) {
        if (verdict.accepted()) {
            return null;
        }
        return (verdict.conflicts() ? Reason.Conflict : Reason.Invalid).because(sentences(verdict.problems()));
    }

    /** The database's Secret is mounted as it is, and is no part of what collectors and executors can reach. */
    private static Map<String, SecretRef> secretRefs(CustomResource<?, ?> resource) {
        if (resource instanceof HermesRoute) {
            return Map.of();
        }
        Map<String, SecretRef> refs = new LinkedHashMap<>(SecretRefs.byField(resource.getSpec()));
        refs.keySet().removeIf(SecretRefs::isMountedDirectly);
        return refs;
    }

    private static @Nullable Trouble missingSecrets(
            CustomResource<?, ?> resource, Map<String, Map<String, String>> usable) {
        List<Problem> problems = secretRefs(resource).entrySet().stream()
                .filter(entry -> value(entry.getValue(), usable).isEmpty())
                .map(entry -> new Problem(entry.getKey(), remedy(entry.getValue(), usable)))
                .toList();
        return problems.isEmpty() ? null : Reason.SecretNotFound.because(sentences(problems));
    }

    private static String remedy(SecretRef ref, Map<String, Map<String, String>> usable) {
        return usable.containsKey(ref.name())
                ? "the Secret \"%s\" has no key \"%s\"; add it".formatted(ref.name(), ref.key())
                : "there is no Secret \"%s\" with the label %s; create it, or label it"
                        .formatted(ref.name(), Names.USABLE_SECRETS);
    }

    private static Optional<String> value(SecretRef ref, Map<String, Map<String, String>> usable) {
        return Optional.ofNullable(usable.getOrDefault(ref.name(), Map.of()).get(ref.key()));
    }

    private static String sentences(List<Problem> problems) {
        return problems.stream().map(Problem::toString).collect(joining("\n"));
    }
}
