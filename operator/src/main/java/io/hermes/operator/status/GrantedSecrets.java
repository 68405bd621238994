package io.hermes.operator.status;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Sizes;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.AttachedNamespaces;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.SecretRefs;
import io.hermes.rules.manifest.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the keys of labelled Secrets that reach a runtime's pods, and says why another does not. */
final class GrantedSecrets {
    private final Map<String, Map<String, String>> usable;
    private final Map<SecretRef, String> values = new HashMap<>();
    private final Map<SecretRef, String> withheld = new HashMap<>();

    /** An attached namespace's values may take as much room as its specs. Those in force keep theirs. */
    GrantedSecrets(Resources inForce, Map<String, Map<String, String>> usable, MountedConfig before, Set<String> full) {
        this.usable = usable;
        String limit = inForce.limits().map(AttachedNamespaces.Limits::specSize).orElse("0");
        Map<String, Long> taken = new HashMap<>();
        List<SecretRef> wanted = inForce.all().stream()
                .filter(resource -> !(resource instanceof HermesRoute))
                .flatMap(resource -> storedRefs(resource).values().stream())
                .distinct()
                .filter(ref -> value(ref).isPresent())
                .sorted(Comparator.comparing(ref -> hasGrown(ref, before)))
                .toList();
        for (SecretRef ref : wanted) {
            String namespace = ResourceName.namespaceOf(ref.name());
            String value = value(ref).orElseThrow();
            long total = taken.getOrDefault(namespace, 0L) + value.length() * 3L / 4;
            if (full.contains(namespace) && hasGrown(ref, before)) {
                withheld.put(ref, Admitted.NO_ROOM);
            } else if (!namespace.isEmpty() && total > Sizes.parse(limit)) {
                withheld.put(
                        ref,
                        "the secret values of a namespace may take " + limit
                                + " in this runtime, and this one does not fit; use fewer or smaller ones, or have the runtime's owner raise namespaces.limits.specSize");
            } else {
                taken.put(namespace, total);
                values.put(ref, value);
            }
        }
    }

    /** By their stored names, in base64. */
    Map<SecretRef, String> values() {
        return values;
    }

    /** Says which keys a resource refers to and cannot have. */
    @Nullable
    Trouble missingFor(CustomResource<?, ?> resource) {
        List<Problem> absent = new ArrayList<>();
        List<Problem> tooLarge = new ArrayList<>();
        storedRefs(resource).forEach((field, ref) -> {
            if (value(ref).isEmpty()) {
                absent.add(new Problem(field, remedy(ref)));
            } else if (withheld.containsKey(ref)) {
                tooLarge.add(new Problem(field, withheld.get(ref)));
            }
        });
        if (!absent.isEmpty()) {
            return Reason.SecretNotFound.because(absent);
        }
        return tooLarge.isEmpty() ? null : Reason.LimitExceeded.because(tooLarge);
    }

    /** The database's Secret is mounted as it is, and is no part of what collectors and executors can reach. */
    private static Map<String, SecretRef> storedRefs(CustomResource<?, ?> resource) {
        if (resource instanceof HermesRoute) {
            return Map.of();
        }
        String namespace = ResourceName.of(resource).namespace();
        Map<String, SecretRef> refs = new LinkedHashMap<>(SecretRefs.byField(resource.getSpec()));
        refs.keySet().removeIf(SecretRefs::isMountedDirectly);
        // Written in the runtime's own namespace, "billing/hook" would be the stored name of another's Secret.
        refs.replaceAll((field, ref) ->
                Secrets.stored(namespace, new SecretRef(ref.name().replace("/", "%2F"), ref.key())));
        return refs;
    }

    private boolean hasGrown(SecretRef ref, MountedConfig before) {
        return value(ref).orElse("").length()
                > before.secrets().getOrDefault(ref, "").length();
    }

    private String remedy(SecretRef ref) {
        String name = ResourceName.parse(ref.name()).name();
        return usable.containsKey(ref.name())
                ? "the Secret \"%s\" has no key \"%s\"; add it".formatted(name, ref.key())
                : "there is no Secret \"%s\" with the label %s; create it, or label it"
                        .formatted(name, Names.USABLE_SECRETS);
    }

    private Optional<String> value(SecretRef ref) {
        return Optional.ofNullable(usable.getOrDefault(ref.name(), Map.of()).get(ref.key()));
    }
}
