package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.primitives.Longs;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.SecretRef;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.MountedFiles;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.SecretManifest;
import io.hermes.rules.manifest.Secrets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A configuration as the objects that pods mount. They are also the operator's only memory.
 *
 * @param configMap the manifests of the runtime's own namespace, and the index of the parts' files
 * @param secret the Secrets of its own namespace
 * @param parts the files of attached namespaces, and of its own if that outgrows the other two. One without data need not exist.
 */
public record Projection(ConfigMap configMap, Secret secret, List<Secret> parts) {
    private static final Logger LOG = LoggerFactory.getLogger(Projection.class);

    /** Takes what there is of them in the cluster. */
    public static Projection found(
            Names names, Optional<ConfigMap> configMap, Function<String, Optional<Secret>> secrets) {
        return new Projection(
                configMap.orElseGet(ConfigMap::new),
                secrets.apply(names.main()).orElseGet(Secret::new),
                names.parts().stream()
                        .map(part -> secrets.apply(part).orElseGet(Secret::new))
                        .toList());
    }

    static List<VolumeProjection> partSources(Names names) {
        return names.parts().stream()
                .map(part -> new VolumeProjectionBuilder()
                        .withNewSecret()
                        .withName(part)
                        .withOptional(true)
                        .endSecret()
                        .build())
                .toList();
    }

    /** Reads back what was written. What cannot be read counts as absent, and is then written afresh. */
    public MountedConfig read(Names names) {
        Map<String, byte[]> files = new TreeMap<>();
        configMap.getData().forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
        Stream.concat(
                        Stream.of(configMap.getBinaryData(), secret.getData()),
                        parts.stream().map(Secret::getData))
                .forEach(data -> data.forEach(
                        (name, value) -> files.put(name, Base64.getDecoder().decode(value))));
        // Not only those of the index: the operator may have stopped between two writes.
        Set<String> further =
                parts.stream().flatMap(part -> part.getData().keySet().stream()).collect(toSet());
        Map<ResourceId, CustomResource<?, ?>> resources = new HashMap<>();
        Map<String, Map<String, String>> labels = new HashMap<>();
        Map<SecretRef, String> secrets = new HashMap<>();
        files.forEach((name, bytes) -> {
            if (!further.contains(name) && !MountedFiles.MAIN.contains(name)) {
                return;
            }
            // The loader applies this version's defaults to what an earlier version wrote.
            Manifests read = Manifests.parse(name, yaml(name, bytes));
            read.resources().all().forEach(resource -> resources.put(ResourceId.of(resource), resource));
            labels.putAll(read.namespaceLabels());
            for (SecretManifest kept : read.secretManifests()) {
                String namespace = kept.namespace().equals(names.namespace()) ? "" : kept.namespace();
                kept.values()
                        .forEach((key, value) -> secrets.put(
                                Secrets.stored(namespace, new SecretRef(kept.name(), key)),
                                NamespaceFiles.encode(value)));
            }
        });
        long revision =
                Math.max(number(files, MountedFiles.MANIFESTS_REVISION), number(files, MountedFiles.SECRETS_REVISION));
        boolean whole = text(files, MountedFiles.INDEX).lines().collect(toSet()).equals(further);
        return new MountedConfig(
                whole || revision == 0 ? revision : revision + 1, resources, labels, secrets, Map.of());
    }

    private static String yaml(String name, byte[] bytes) {
        if (!name.endsWith(".gz")) {
            return new String(bytes, UTF_8);
        }
        try (var in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            LOG.warn("{}, which was written for the pods of a runtime, cannot be read back", name, e);
            return "";
        }
    }

    private static long number(Map<String, byte[]> files, String name) {
        return requireNonNullElse(Longs.tryParse(text(files, name)), 0L);
    }

    private static String text(Map<String, byte[]> files, String name) {
        return new String(files.getOrDefault(name, new byte[0]), UTF_8);
    }
}
