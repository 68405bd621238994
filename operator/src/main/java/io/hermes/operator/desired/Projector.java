package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hermes.rules.manifest.MountedFiles;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Turns one runtime's configurations into what its pods mount. It renders only the namespaces that have changed. */
public final class Projector {
    private static final int COMPRESS_ABOVE = 128 * 1024;
    private static final String OWN = "";

    private final Map<String, NamespaceFiles> rendered = new TreeMap<>();

    /**
     * Gives the objects that follow those before.
     *
     * @param full the namespaces that have been kept from growing
     * @throws NoRoomException if some do not fit
     */
    public Projection project(Names names, MountedConfig config, Projection before, Set<String> full) {
        Map<String, List<HasMetadata>> documents = documents(names, config);
        rendered.keySet().retainAll(documents.keySet());
        documents.forEach((namespace, all) -> rendered.compute(
                namespace,
                (key, known) -> known != null && known.holds(all) ? known : new NamespaceFiles(namespace, all)));
        NamespaceFiles own = requireNonNull(rendered.get(OWN));
        Map<String, Map<String, String>> further = new TreeMap<>();
        rendered.forEach((namespace, files) -> {
            if (!namespace.equals(OWN)) {
                further.put(namespace, files.files());
            }
        });

        String revision = Long.toString(config.revision());
        var configMap = new ConfigMapBuilder()
                .withMetadata(names.owned(names.main()))
                .addToData(MountedFiles.MANIFESTS_REVISION, revision);
        var secret = new SecretBuilder()
                .withMetadata(names.owned(names.main()))
                .addToData(MountedFiles.SECRETS_REVISION, NamespaceFiles.encode(revision.getBytes(UTF_8)));
        // The runtime's own namespace stays where pods and operators of earlier versions look for it, while it fits.
        boolean plain = own.manifests().length() <= COMPRESS_ABOVE;
        if (Packing.size(own.secrets()) > Packing.OBJECT_BYTES
                || (!plain
                        && Packing.size(own.compressedManifests())
                                        + index(further).length()
                                > Packing.OBJECT_BYTES)) {
            further.put(OWN, own.files());
        } else {
            secret.addToData(MountedFiles.SECRETS, own.secrets());
            if (plain) {
                configMap.addToData(MountedFiles.MANIFESTS, own.manifests());
            } else {
                configMap.addToBinaryData(MountedFiles.COMPRESSED, own.compressedManifests());
            }
        }
        configMap.addToData(MountedFiles.INDEX, index(further));

        List<Map<String, String>> packed =
                Packing.pack(before.parts().stream().map(Secret::getData).toList(), further, full);
        List<String> partNames = names.parts();
        return new Projection(
                configMap.build(),
                secret.build(),
                IntStream.range(0, packed.size())
                        .mapToObj(i -> new SecretBuilder()
                                .withMetadata(names.owned(partNames.get(i)))
                                .withData(packed.get(i))
                                .build())
                        .toList());
    }

    private static String index(Map<String, Map<String, String>> further) {
        return further.values().stream()
                .flatMap(files -> files.keySet().stream())
                .map(name -> name + "\n")
                .collect(joining());
    }

    private static Map<String, List<HasMetadata>> documents(Names names, MountedConfig config) {
        Map<String, List<HasMetadata>> documents = new HashMap<>(Map.of(OWN, new ArrayList<>()));
        BiConsumer<String, HasMetadata> add = (namespace, document) -> documents
                .computeIfAbsent(namespace.equals(names.namespace()) ? OWN : namespace, first -> new ArrayList<>())
                .add(document);
        Resources resources = Resources.of(config.resources().values(), config.labels());
        resources.all().forEach(resource -> add.accept(ResourceName.of(resource).namespace(), resource));
        resources
                .namespaces()
                .manifests()
                .forEach(namespace -> add.accept(namespace.getMetadata().getName(), namespace));

        Map<String, Map<String, String>> secrets = new TreeMap<>();
        config.secrets()
                .forEach((ref, value) -> secrets.computeIfAbsent(ref.name(), name -> new TreeMap<>())
                        .put(ref.key(), value));
        secrets.forEach((stored, data) -> {
            ResourceName name = ResourceName.parse(stored);
            add.accept(
                    name.namespace(),
                    new SecretBuilder()
                            .withNewMetadata()
                            .withName(name.name())
                            .withNamespace(name.namespace().isEmpty() ? names.namespace() : name.namespace())
                            .endMetadata()
                            .withData(data)
                            .build());
        });
        return documents;
    }
}
