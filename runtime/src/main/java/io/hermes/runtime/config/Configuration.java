package io.hermes.runtime.config;

import com.google.common.collect.Maps;
import io.hermes.crds.Durations;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.crds.runtime.Oidc;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.SecretRefs;
import io.hermes.rules.manifest.Secrets;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What is in force: the rules, and the values of the secrets that they refer to. It never changes.
 *
 * @param revision of the operator's ConfigMap and Secret, or 0 outside a cluster
 * @param secrets of all namespaces, in stored form; a resource gets its own by {@link Secrets#of}
 * @param scrubber knows the secrets of all namespaces, for the log
 * @param scrubbers by namespace
 */
public record Configuration(
        long revision, Snapshot snapshot, Secrets secrets, Scrubber scrubber, Map<String, Scrubber> scrubbers) {
    public static final Configuration NONE =
            new Configuration(0, Snapshot.of(Rules.NONE, 0), Secrets.NONE, Scrubber.NONE, Map.of());

    private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    /** Reads the secrets now, so that they belong with these rules. */
    public static Configuration of(long revision, Rules rules, Secrets source) {
        Map<SecretRef, byte[]> values = new HashMap<>();
        for (var resource : rules.resources().all()) {
            if (!(resource instanceof HermesRoute)) {
                String namespace = ResourceName.of(resource).namespace();
                SecretRefs.in(resource.getSpec())
                        .forEach(ref -> source.in(namespace)
                                .find(ref)
                                .ifPresent(value -> values.put(Secrets.stored(namespace, ref), value)));
            }
        }
        Secrets secrets = ref -> Optional.ofNullable(values.get(ref));
        Map<String, List<String>> texts = values.keySet().stream()
                .collect(Collectors.groupingBy(
                        ref -> ResourceName.namespaceOf(ref.name()),
                        Collectors.mapping(secrets::text, Collectors.toList())));
        return new Configuration(
                revision,
                Snapshot.of(rules, revision),
                secrets,
                new Scrubber(texts.values().stream().flatMap(List::stream).toList()),
                Map.copyOf(Maps.transformValues(texts, Scrubber::new)));
    }

    /**
     * The scrubber for the events and answers of the resource with this stored name. It knows only that namespace's
     * secrets, or one team could blank out words in another's events, and test guesses at another's secrets.
     */
    public Scrubber scrubberOf(String resource) {
        return scrubbers.getOrDefault(ResourceName.namespaceOf(resource), Scrubber.NONE);
    }

    /** Only the resources and secrets in the scope. */
    public Configuration within(NamespaceScope scope) {
        String namespace = scope.namespace();
        if (namespace == null) {
            return this;
        }
        Scrubber own = scrubbers.getOrDefault(namespace, Scrubber.NONE);
        return new Configuration(
                revision,
                Snapshot.of(rules().within(scope), snapshot.revision()),
                ref -> scope.owns(ref.name()) ? secrets.find(ref) : Optional.empty(),
                own,
                Map.of(namespace, own));
    }

    public Rules rules() {
        return snapshot.rules();
    }

    /** Outside a cluster nobody numbers the rules, so those that were loaded last count as the newest. */
    public Configuration loadedAfter(Configuration previous, long now) {
        return revision != 0
                ? this
                : new Configuration(
                        0,
                        Snapshot.of(rules(), Math.max(now, previous.snapshot().revision() + 1)),
                        secrets,
                        scrubber,
                        scrubbers);
    }

    public Optional<RuntimeSpec> runtime() {
        return rules().resources().runtimes().stream().findFirst().map(HermesRuntime::getSpec);
    }

    public Optional<Oidc> oidc() {
        return runtime().map(spec -> spec.admin().oidc());
    }

    public boolean allowsScripts() {
        return runtime().map(RuntimeSpec::allowScripts).orElse(false);
    }

    public Duration retention() {
        return runtime().map(spec -> Durations.parse(spec.retention())).orElse(DEFAULT_RETENTION);
    }

    /** All that a collector or executor is made from. Equal inputs need no restart. */
    public Object inputsOf(String name, Object spec) {
        return List.of(
                spec,
                SecretRefs.in(spec).stream()
                        .map(ref -> secrets.of(name).find(ref).map(ByteBuffer::wrap))
                        .toList());
    }
}
