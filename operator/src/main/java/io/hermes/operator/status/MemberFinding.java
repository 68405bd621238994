package io.hermes.operator.status;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.ResourceStatus;
import io.hermes.crds.report.ResourceReport;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.report.RuntimePods;
import io.hermes.rules.manifest.ResourceId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How one generation of a collector, route or executor fares.
 *
 * @param inForce whether the runtime that judged it has a version of it
 * @param counts absent while no pod reports on it
 */
public record MemberFinding(
        String uid,
        long generation,
        boolean inForce,
        Health health,
        @Nullable Long servingGeneration,
        String summary,
        @Nullable Counts counts,
        Map<String, String> keysLastMatched) {

    /**
     * Judges a resource by the verdict on its spec and by what the pods say.
     *
     * @param ofNamespace what is wrong with its namespace as a whole
     */
    public static MemberFinding of(
            SpecVerdict specVerdict,
            Names runtime,
            MountedConfig config,
            RuntimePods runtimePods,
            @Nullable Trouble ofNamespace) {
        CustomResource<?, ?> resource = specVerdict.resource();
        Optional<CustomResource<?, ?>> inForce = config.lastGood(resource);
        List<ResourceReport> reports =
                inForce.map(ResourceId::of).map(runtimePods::reports).orElse(List.of());
        Optional<Counts> counts = Counts.of(reports);
        Trouble degraded = reports.stream()
                .map(ResourceReport::degraded)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(ofNamespace);
        Map<String, String> keys = new TreeMap<>();
        reports.forEach(
                report -> report.keysLastMatched().forEach((key, at) -> keys.merge(key, at, MemberFinding::later)));
        return new MemberFinding(
                resource.getMetadata().getUid(),
                specVerdict.generation(),
                inForce.isPresent(),
                new Health(
                        specVerdict.refused(),
                        specVerdict.unresolved(),
                        unprogrammed(specVerdict, runtime, config, runtimePods, reports),
                        degraded,
                        "It is in force."),
                reports.stream()
                        .map(ResourceReport::generation)
                        .min(Long::compare)
                        .orElse(null),
                Summary.of(inForce.orElse(resource)),
                counts.orElse(null),
                keys);
    }

    /** Judges a resource whose runtime does not exist, and whose spec has therefore not been checked. */
    static MemberFinding withoutRuntime(CustomResource<?, ?> resource, Trouble missing) {
        var health = new Health(missing, missing, missing, null, "");
        return new MemberFinding(
                resource.getMetadata().getUid(),
                resource.getMetadata().getGeneration(),
                false,
                health,
                null,
                Summary.of(resource),
                null,
                Map.of());
    }

    /** Allows for the version that an earlier runtime serves until the one that is named now takes over. */
    MemberFinding servedBy(MemberFinding earlier) {
        if (servingGeneration != null) {
            return this;
        }
        Trouble unprogrammed = health.refused() == null ? health.unprogrammed() : earlier.health.unprogrammed();
        return new MemberFinding(
                uid,
                generation,
                inForce,
                new Health(
                        health.refused(),
                        health.unresolved(),
                        unprogrammed,
                        earlier.health.degraded(),
                        health.whenReady()),
                earlier.servingGeneration,
                earlier.summary,
                earlier.counts,
                earlier.keysLastMatched);
    }

    boolean describes(HasMetadata resource) {
        return uid.equals(resource.getMetadata().getUid())
                && generation == resource.getMetadata().getGeneration();
    }

    /**
     * Gives the status that follows an earlier one.
     *
     * @param keys the keys that the resource refers to. Pods forget their matches when they restart; status does not.
     */
    ResourceStatus status(ResourceStatus before, Set<String> keys, Instant now) {
        Map<String, String> matched = new TreeMap<>(before.keysLastMatched());
        keysLastMatched.forEach((key, at) -> matched.merge(key, at, MemberFinding::later));
        matched.keySet().retainAll(keys);
        return new ResourceStatus(
                generation,
                servingGeneration,
                health.conditions(generation, before.conditions(), now),
                health.trouble(),
                summary,
                counts == null ? before.backlog() : Long.valueOf(counts.backlog()),
                counts == null ? before.deadLetters() : Long.valueOf(counts.deadLetters()),
                matched);
    }

    private static @Nullable Trouble unprogrammed(
            SpecVerdict specVerdict,
            Names runtime,
            MountedConfig config,
            RuntimePods runtimePods,
            List<ResourceReport> reports) {
        if (specVerdict.refused() != null) {
            return specVerdict.notAccepted(config);
        }
        if (runtimePods.ready().isEmpty()) {
            return Reason.NoReadyPod.because(
                    "HermesRuntime " + runtime.runtime() + " has no ready pod. Its status says why.");
        }
        if (runtimePods.silent().isPresent()) {
            return Reason.PodUnreachable.because(
                    "A pod of HermesRuntime " + runtime.runtime() + " gives no report. Its status says more.");
        }
        boolean everywhere = runtimePods.hasLoaded(config.since(ResourceId.of(specVerdict.resource())))
                && reports.size() == runtimePods.ready().size()
                && reports.stream().allMatch(report -> report.generation() == specVerdict.generation());
        if (!everywhere) {
            return Reason.Pending.because("Not every ready pod has loaded this generation, with its secrets, yet.");
        }
        return reports.stream()
                .map(ResourceReport::notServing)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Reason.NotServing::because)
                .orElse(null);
    }

    private static String later(String one, String other) {
        return Instant.parse(one).isAfter(Instant.parse(other)) ? one : other;
    }
}
