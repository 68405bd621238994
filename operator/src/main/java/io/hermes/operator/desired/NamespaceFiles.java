package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/** One namespace's documents, and the files that they make. Each form is worked out once, when it is asked for. */
final class NamespaceFiles {
    private static final int FILE_CHARACTERS = 256 * 1024;
    private static final YAMLMapper YAML =
            YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();

    /** By identity: a version that stays in force stays the same object. */
    private static final Cache<HasMetadata, String> TEXTS =
            CacheBuilder.newBuilder().weakKeys().build();

    private final String namespace;
    private final List<HasMetadata> documents;
    private final Supplier<String> manifests = Suppliers.memoize(() -> yaml(document -> !(document instanceof Secret)));
    private final Supplier<String> compressedManifests = Suppliers.memoize(() -> compressed(manifests.get()));
    private final Supplier<String> secrets =
            Suppliers.memoize(() -> encode(yaml(Secret.class::isInstance).getBytes(UTF_8)));
    private final Supplier<Map<String, String>> files = Suppliers.memoize(this::split);

    /** The namespace is empty for the runtime's own. */
    NamespaceFiles(String namespace, List<HasMetadata> documents) {
        this.namespace = namespace;
        this.documents = documents;
    }

    static String namespaceOf(String file) {
        return file.substring(0, Math.max(0, file.indexOf('_')));
    }

    boolean holds(List<HasMetadata> others) {
        return documents.equals(others);
    }

    String manifests() {
        return manifests.get();
    }

    /** In base64. */
    String compressedManifests() {
        return compressedManifests.get();
    }

    /** In base64. */
    String secrets() {
        return secrets.get();
    }

    /** Manifests and Secrets together, compressed and in base64, by file name. */
    Map<String, String> files() {
        return files.get();
    }

    static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private Map<String, String> split() {
        List<StringBuilder> texts = new ArrayList<>();
        for (HasMetadata document : documents) {
            String text = yaml(document);
            if (texts.isEmpty() || texts.get(texts.size() - 1).length() + text.length() > FILE_CHARACTERS) {
                texts.add(new StringBuilder());
            }
            texts.get(texts.size() - 1).append(text);
        }
        Map<String, String> named = new TreeMap<>();
        for (StringBuilder text : texts) {
            // No .yaml in the name: a runtime that knows no namespaces would take these Secrets for its own.
            String digest = Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 32);
            named.put(namespace + "_" + digest + ".gz", compressed(text.toString()));
        }
        return named;
    }

    private String yaml(Predicate<HasMetadata> chosen) {
        return documents.stream().filter(chosen).map(NamespaceFiles::yaml).collect(joining());
    }

    private static String yaml(HasMetadata document) {
        return TEXTS.asMap().computeIfAbsent(document, absent -> {
            try {
                return YAML.writeValueAsString(Trees.of(document));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String compressed(String text) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return encode(bytes.toByteArray());
    }
}
