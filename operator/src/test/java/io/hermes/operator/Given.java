package io.hermes.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Image;
import io.hermes.operator.desired.Names;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.MountedFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Resources as an API server would hold them, with their defaults. */
public final class Given {
    public static final Image IMAGE = new Image("hermes:1", "IfNotPresent", List.of());
    public static final String POSTGRES = "{replicas: 2, database: {postgres: {urlSecretRef: {name: db, key: uri}}}}";

    private Given() {}

    public static CustomResource<?, ?> parse(String yaml) {
        Manifests manifests = Manifests.parse("given.yaml", yaml);
        assertThat(manifests.findings()).isEmpty();
        return manifests.resources().all().get(0);
    }

    public static CustomResource<?, ?> resource(String kind, String name, String spec) {
        return resource("shop", kind, name, spec);
    }

    public static CustomResource<?, ?> resource(String namespace, String kind, String name, String spec) {
        return parse("{apiVersion: hermes.io/v1alpha1, kind: Hermes%s, metadata: {name: %s, namespace: %s}, spec: %s}"
                .formatted(kind, name, namespace, spec));
    }

    public static <T extends HasMetadata> T stored(T resource) {
        resource.getMetadata().setUid("uid-" + resource.getMetadata().getName());
        resource.getMetadata().setGeneration(1L);
        return resource;
    }

    public static Names names(String runtimeSpec) {
        return new Names((HermesRuntime) stored(resource("Runtime", "default", runtimeSpec)));
    }

    /** Text that compression shrinks by a quarter at most. */
    public static String noise(int characters) {
        byte[] bytes = new byte[characters * 3 / 4];
        ThreadLocalRandom.current().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** Reads these objects as a pod does once the kubelet has mounted them; empty while they do not belong together. */
    public static Optional<Manifests> mounted(ConfigMap configMap, List<Secret> secrets) {
        try {
            Path folder = Files.createTempDirectory("mount");
            try {
                for (var file : configMap.getData().entrySet()) {
                    Files.writeString(folder.resolve(file.getKey()), file.getValue());
                }
                for (var data : Stream.concat(
                                Stream.of(configMap.getBinaryData()),
                                secrets.stream().map(Secret::getData))
                        .toList()) {
                    for (var file : data.entrySet()) {
                        Files.write(
                                folder.resolve(file.getKey()),
                                Base64.getDecoder().decode(file.getValue()));
                    }
                }
                return MountedFiles.indexed(folder)
                        .map(files -> Manifests.load(
                                Stream.concat(Stream.of(folder), files.stream()).toList()));
            } finally {
                MoreFiles.deleteRecursively(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
