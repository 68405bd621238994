package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.SecretRef;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.SecretManifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bundle as the ConfigMap and the Secret that pods mount. They are also the operator's only memory. */
public record Projection(ConfigMap configMap, Secret secret) {
    private static final String MANIFESTS = "manifests.yaml";
    private static final String COMPRESSED = "manifests.yaml.gz";
    private static final String MANIFESTS_REVISION = "manifests.revision";
    private static final String SECRETS = "secrets.yaml";
    private static final String SECRETS_REVISION = "secrets.revision";
    private static final int COMPRESS_ABOVE = 128 * 1024;
    private static final Logger LOG = LoggerFactory.getLogger(Projection.class);
    private static final YAMLMapper YAML =
            YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();

    public static Projection of(Names names, MountedConfig config) {
        String revision = Long.toString(config.revision());
        var configMap =
                new ConfigMapBuilder().withMetadata(names.owned(names.main())).addToData(MANIFESTS_REVISION, revision);
        byte[] manifests = yaml(Resources.of(config.resources().values()).all());
        if (manifests.length > COMPRESS_ABOVE) {
            configMap.addToBinaryData(COMPRESSED, encode(gzip(manifests)));
        } else {
            configMap.addToData(MANIFESTS, new String(manifests, UTF_8));
        }
        var secret = new SecretBuilder()
                .withMetadata(names.owned(names.main()))
                .addToData(SECRETS_REVISION, encode(revision.getBytes(UTF_8)))
                .addToData(SECRETS, encode(yaml(secrets(names, config.secrets()))));
        return new Projection(configMap.build(), secret.build());
    }

    /** Reads back what was written. What cannot be read counts as absent, and is then written afresh. */
    public MountedConfig read() {
        long revision = 0;
        Map<ResourceId, CustomResource<?, ?>> resources = new HashMap<>();
        Map<SecretRef, String> secrets = new HashMap<>();
        try {
            parse(manifests()).resources().all().forEach(resource -> resources.put(ResourceId.of(resource), resource));
            for (SecretManifest kept :
                    parse(decode(secret.getData().getOrDefault(SECRETS, ""))).secretManifests()) {
                kept.values().forEach((key, value) -> secrets.put(new SecretRef(kept.name(), key), encode(value)));
            }
            revision = Math.max(
                    Long.parseLong(configMap.getData().getOrDefault(MANIFESTS_REVISION, "0")),
                    Long.parseLong(new String(decode(secret.getData().getOrDefault(SECRETS_REVISION, "MA==")), UTF_8)));
        } catch (IOException | IllegalArgumentException e) {
            LOG.warn("What was written for the pods of a runtime cannot be read back", e);
        }
        return new MountedConfig(revision, resources, secrets, Map.of());
    }

    private byte[] manifests() throws IOException {
        String compressed = configMap.getBinaryData().get(COMPRESSED);
        if (compressed == null) {
            return configMap.getData().getOrDefault(MANIFESTS, "").getBytes(UTF_8);
        }
        try (var in = new GZIPInputStream(new ByteArrayInputStream(decode(compressed)))) {
            return in.readAllBytes();
        }
    }

    private static List<Secret> secrets(Names names, Map<SecretRef, String> values) {
        Map<String, Map<String, String>> byName = new TreeMap<>();
        values.forEach((ref, value) ->
                byName.computeIfAbsent(ref.name(), name -> new TreeMap<>()).put(ref.key(), value));
        return byName.entrySet().stream()
                .map(entry -> new SecretBuilder()
                        .withNewMetadata()
                        .withName(entry.getKey())
                        .withNamespace(names.namespace())
                        .endMetadata()
                        .withData(entry.getValue())
                        .build())
                .toList();
    }

    /** The loader applies this version's defaults to what an earlier version wrote. */
    private static Manifests parse(byte[] yaml) {
        return Manifests.parse(MANIFESTS, new String(yaml, UTF_8));
    }

    private static byte[] yaml(Collection<? extends HasMetadata> documents) {
        var bytes = new ByteArrayOutputStream();
        try {
            for (HasMetadata document : documents) {
                YAML.writeValue(bytes, Trees.of(document));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] plain) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] decode(String base64) {
        return Base64.getDecoder().decode(base64);
    }
}
