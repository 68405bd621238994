package io.hermes.rules.admit;

import io.hermes.crds.HermesCollector;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The resources of one runtime that are in force after a change, and what became of each that was proposed. An
 * invalid edit leaves the last good version in force, and the order in which resources arrive does not matter.
 */
public record Admission(Resources inForce, Map<ResourceId, Verdict> verdicts) {

    /** Judges resources once. See {@link Admitter#admit(Resources, Resources)}. */
    public static Admission admit(Resources previous, Resources proposed) {
        return new Admitter().admit(previous, proposed);
    }

    /** Judges files once. See {@link Admitter#admit(Resources, Manifests)}. */
    public static Admission admit(Resources previous, Manifests proposed) {
        return new Admitter().admit(previous, proposed);
    }

    /** The path that a webhook collector serves. */
    public static Optional<String> path(HermesCollector collector) {
        return Optional.ofNullable(collector.getSpec().webhook())
                .map(webhook -> Objects.requireNonNullElse(
                        webhook.path(),
                        WebhookCollector.defaultPath(ResourceName.of(collector).toString())));
    }
}
