package io.hermes.rules.manifest;

import com.google.common.base.Strings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.Attached;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.NamespaceChoice;
import io.hermes.crds.runtime.AttachedNamespaces;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The namespaces that one runtime serves.
 *
 * @param own the runtime's namespace, or empty if the resources do not say
 * @param attached the others that the runtime admits, of those that are known. Without a HermesRuntime among the
 *     resources, as in one team's folder, these are all that ask.
 * @param labels of the namespaces whose manifests were given
 * @param shared whether the runtime admits other namespaces, or any asks it to. If not, files need not agree on a namespace.
 */
public record Namespaces(String own, Set<String> attached, Map<String, Map<String, String>> labels, boolean shared) {
    public static final Namespaces OWN_ONLY = new Namespaces("", Set.of(), Map.of(), false);

    private static final String NAME_LABEL = "kubernetes.io/metadata.name";

    /** Works them out from the resources of one runtime. */
    static Namespaces of(Collection<? extends HasMetadata> resources, Map<String, Map<String, String>> labels) {
        HermesRuntime runtime = null;
        String own = "";
        Set<String> others = new TreeSet<>();
        for (HasMetadata resource : resources) {
            if (resource instanceof HermesRuntime found) {
                runtime = found;
            } else if (resource instanceof CustomResource<?, ?> member && member.getSpec() instanceof Attached spec) {
                others.add(ResourceName.of(member).namespace());
                String named = spec.runtimeRef().namespace();
                own = named != null
                        ? named
                        : own.isEmpty()
                                ? Strings.nullToEmpty(member.getMetadata().getNamespace())
                                : own;
            }
        }
        others.remove("");
        if (runtime == null) {
            return new Namespaces(own, others, labels, !others.isEmpty());
        }
        own = Objects.requireNonNullElse(runtime.getMetadata().getNamespace(), own);
        AttachedNamespaces admitted = runtime.getSpec().namespaces();
        if (admitted == null) {
            return new Namespaces(own, Set.of(), labels, !others.isEmpty());
        }
        others.addAll(admitted.names());
        others.addAll(labels.keySet());
        others.remove(own);
        others.removeIf(namespace -> !admitted.includes(namespace, labelsOf(namespace, labels)));
        return new Namespaces(own, others, labels, true);
    }

    /** Whether an owner's consent covers a namespace, which is empty for the runtime's own. */
    public boolean isChosen(String namespace, NamespaceChoice choice) {
        String name = namespace.isEmpty() ? own : namespace;
        return choice.includes(name, labelsOf(name, labels));
    }

    /** What a name means when it is written in this namespace: {@code name} is its own, {@code namespace/name} any. */
    public ResourceName resolve(String namespace, String written) {
        ResourceName named = ResourceName.parse(written);
        if (named.namespace().isEmpty()) {
            return new ResourceName(namespace, written);
        }
        return named.namespace().equals(own) ? new ResourceName("", named.name()) : named;
    }

    /** Namespace manifests with these labels, from which {@link Resources#of} reads them back. */
    public List<Namespace> manifests() {
        List<Namespace> manifests = new ArrayList<>();
        new TreeMap<>(labels)
                .forEach((name, values) -> manifests.add(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withLabels(new TreeMap<>(values))
                        .endMetadata()
                        .build()));
        return manifests;
    }

    // An API server gives every namespace its name as a label.
    private static Map<String, String> labelsOf(String namespace, Map<String, Map<String, String>> labels) {
        Map<String, String> all = new HashMap<>(labels.getOrDefault(namespace, Map.of()));
        all.put(NAME_LABEL, namespace);
        return all;
    }
}
