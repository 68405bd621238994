package io.hermes.rules.manifest;

import com.google.common.collect.Lists;
import io.hermes.crds.SecretRef;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What was read from files. Other kinds of resource are passed over.
 *
 * @param namespaceLabels the labels of the Namespace manifests, by their names
 * @param tests the documents of kind HermesTest, unchecked
 * @param findings mistakes of syntax and schema
 */
public record Manifests(
        List<Manifest> manifests,
        List<SecretManifest> secretManifests,
        Map<String, Map<String, String>> namespaceLabels,
        List<Document> tests,
        List<Finding> findings) {
    public static final String TEST_KIND = "HermesTest";

    /** Reads files and folders. A file that cannot be read is a finding. */
    public static Manifests load(List<Path> paths) {
        return load(paths, InputStream.nullInputStream());
    }

    /** The same, where the path {@code -} stands for the stream. */
    public static Manifests load(List<Path> paths, InputStream standardInput) {
        ManifestLoader loader = new ManifestLoader();
        paths.forEach(path -> loader.add(path, standardInput));
        return loader.result();
    }

    /** Reads text, which findings call by the given name. */
    public static Manifests parse(String file, String yaml) {
        ManifestLoader loader = new ManifestLoader();
        loader.add(file, yaml);
        return loader.result();
    }

    /** The names of the runtimes that are declared or referred to. Shared ones of one name are {@code NAMESPACE/NAME}. */
    public Set<String> runtimes() {
        Set<String> names = new TreeSet<>();
        for (String name : manifests.stream().map(Manifest::runtime).distinct().toList()) {
            List<String> homes = homesOf(name);
            names.addAll(homes.size() > 1 ? Lists.transform(homes, home -> home + "/" + name) : List.of(name));
        }
        return names;
    }

    /** One of the {@link #runtimes}, and what refers to it. Namespaces count only if the runtime is shared. */
    public Manifests forRuntime(String runtime) {
        ResourceName wanted = ResourceName.parse(runtime);
        String home = wanted.namespace().isEmpty()
                ? homesOf(runtime).stream().findFirst().orElse("")
                : wanted.namespace();
        return with(manifests.stream()
                .filter(manifest -> manifest.runtime().equals(wanted.name()))
                .filter(manifest -> home.isEmpty()
                        || manifest.runtimeNamespace().isEmpty()
                        || manifest.runtimeNamespace().equals(home))
                .toList());
    }

    /** The same files, with only these of their resources. */
    public Manifests with(List<Manifest> resources) {
        return new Manifests(resources, secretManifests, namespaceLabels, tests, findings);
    }

    // The namespaces that have a shared runtime of this name, first those whose HermesRuntime is here.
    private List<String> homesOf(String runtime) {
        return manifests.stream()
                .filter(manifest ->
                        manifest.crossesNamespaces() && manifest.runtime().equals(runtime))
                .sorted(Comparator.comparing(manifest -> !manifest.id().kind().equals(ResourceId.RUNTIME)))
                .map(Manifest::runtimeNamespace)
                .filter(namespace -> !namespace.isEmpty())
                .distinct()
                .toList();
    }

    /** The resources that passed their schema. */
    public Resources resources() {
        return Resources.of(
                manifests.stream()
                        .flatMap(manifest -> manifest.resource().stream())
                        .toList(),
                namespaceLabels);
    }

    /** The values of the Secret manifests. */
    public Secrets secrets() {
        return secrets(resources().namespaces());
    }

    /** The same, for a runtime with these namespaces: those of any other than its own are under {@code NAMESPACE/NAME}. */
    public Secrets secrets(Namespaces namespaces) {
        Map<SecretRef, byte[]> values = new HashMap<>();
        for (SecretManifest secret : secretManifests) {
            boolean own = !namespaces.shared() || secret.namespace().equals(namespaces.own());
            String name = new ResourceName(own ? "" : secret.namespace(), secret.name()).toString();
            secret.values().forEach((key, value) -> values.put(new SecretRef(name, key), value));
        }
        return ref -> Optional.ofNullable(values.get(ref));
    }
}
