package io.hermes.rules.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.hermes.crds.Crds;
import io.hermes.rules.template.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sorts documents into resources, Secrets and tests, and checks each resource against its schema. */
final class ManifestLoader {
    static {
        SchemaRules.prepare();
    }

    private final Map<String, Manifest> manifests = new LinkedHashMap<>();
    private final List<SecretManifest> secrets = new ArrayList<>();
    private final List<Document> tests = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, Map<String, String>> labels = new HashMap<>();
    private final Set<Path> seen = new HashSet<>();

    private final Known before;
    private final Known known = new Known();

    /** What one reading found, by content, since a mounted file's path changes with every edit. */
    static final class Known {
        private final Map<HashCode, List<YamlReader.Part>> files = new HashMap<>();
        // Only the texts that hold one valid resource and nothing else.
        private final Map<String, Manifest.Content> resources = new HashMap<>();
    }

    ManifestLoader() {
        this(new Known());
    }

    ManifestLoader(Known before) {
        this.before = before;
    }

    Known known() {
        return known;
    }

    void add(Path path, InputStream standardInput) {
        try {
            if (path.toString().equals("-")) {
                YamlReader.read("<stdin>", standardInput, findings::add).forEach(this::add);
                return;
            }
            for (Path file : ManifestFiles.under(path)) {
                if (seen.add(file.toAbsolutePath().normalize())) {
                    addFile(file, !file.equals(path));
                }
            }
        } catch (IOException e) {
            findings.add(Finding.error(path.toString(), 0, ManifestFiles.describe(e)));
        }
    }

    void add(String file, String yaml) {
        YamlReader.read(file, yaml, findings::add).forEach(this::add);
    }

    Manifests result() {
        return new Manifests(
                List.copyOf(manifests.values()),
                List.copyOf(secrets),
                Map.copyOf(labels),
                List.copyOf(tests),
                List.copyOf(findings));
    }

    private void addFile(Path file, boolean foundInFolder) {
        try (InputStream in = ManifestFiles.open(file)) {
            // Sample payloads lie beside manifests, and may be anything.
            if (foundInFolder && file.toString().endsWith(".json") && !namesApiVersion(file)) {
                return;
            }
            byte[] bytes = YamlReader.bytes(in);
            HashCode hash = Hashing.sha256().hashBytes(bytes);
            List<YamlReader.Part> parts = before.files.get(hash);
            parts = parts != null ? parts : YamlReader.parts(file.toString(), bytes, findings::add);
            // A file that cannot be read has no parts, and must be reported each time.
            if (!parts.isEmpty()) {
                known.files.put(hash, parts);
            }
            parts.forEach(part -> addPart(file.toString(), part));
        } catch (IOException e) {
            findings.add(Finding.error(file.toString(), 0, ManifestFiles.describe(e)));
        }
    }

    private void addPart(String file, YamlReader.Part part) {
        Manifest.Content content = before.resources.get(part.text());
        if (content != null) {
            known.resources.put(part.text(), content);
            register(new Manifest(content, () -> readAgain(file, part)), List.of());
            return;
        }
        int found = findings.size();
        List<Document> documents = YamlReader.read(file, List.of(part), findings::add);
        for (Document document : documents) {
            add(document)
                    .filter(manifest -> documents.size() == 1 && findings.size() == found)
                    .ifPresent(manifest -> known.resources.put(part.text(), manifest.content()));
        }
    }

    private static Document readAgain(String file, YamlReader.Part part) {
        ManifestLoader alone = new ManifestLoader();
        alone.addPart(file, part);
        return alone.manifests.values().iterator().next().document();
    }

    private static boolean namesApiVersion(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(1 << 20), ISO_8859_1)
                    .replace("\0", "")
                    .contains("\"apiVersion\"");
        }
    }

    /** Gives its manifest, if the document is itself a resource. */
    private Optional<Manifest> add(Document document) {
        JsonNode root = document.root();
        String apiVersion = root.path("apiVersion").asText();
        String kind = root.path("kind").asText();
        if (kind.endsWith("List") && root.path("items").isArray()) {
            document.elements("items").forEach(this::add);
        } else if (kind.equals("Secret") && apiVersion.equals("v1")) {
            // SOPS has encrypted the values in place.
            if (!root.has("sops")) {
                secrets.add(SecretManifest.read(document, findings::add));
            }
        } else if (kind.equals("Namespace") && apiVersion.equals("v1")) {
            Map<String, String> values =
                    labels.computeIfAbsent(root.at("/metadata/name").asText(), name -> new HashMap<>());
            root.at("/metadata/labels").forEachEntry((name, value) -> values.put(name, value.asText()));
        } else if (kind.equals(Manifests.TEST_KIND)) {
            tests.add(document);
        } else if (apiVersion.startsWith(Crds.GROUP)
                || Spelling.nearest(kind, Kind.names())
                        .filter(kind::equalsIgnoreCase)
                        .isPresent()) {
            return addResource(document, apiVersion, kind);
        } else if (apiVersion.isEmpty()
                && root.at("/cases/0").has("expect")
                && root.at("/cases/0").has("request")) {
            findings.add(document.locate(
                    Manifests.TEST_KIND,
                    new Problem("kind", "these cases would not be run; write kind: " + Manifests.TEST_KIND)));
        } else if (kind.isEmpty() && root.toString().contains(Crds.API_VERSION) && !isPatchOrValues(root)) {
            findings.add(
                    Finding.error(
                            document.file(),
                            document.line(""),
                            "this looks like a Hermes resource, but has no apiVersion and kind at its top; check its indentation, and put --- between resources"));
        }
        return Optional.empty();
    }

    private static boolean isPatchOrValues(JsonNode root) {
        return root.isObject() && !root.has("spec") && !root.has("metadata");
    }

    private Optional<Manifest> addResource(Document document, String apiVersion, String kindName) {
        JsonNode root = document.root();
        ResourceId id = new ResourceId(
                kindName,
                ResourceName.of(
                        root.at("/metadata/namespace").asText(""),
                        root.at("/metadata/name").asText(),
                        root.at("/spec/runtimeRef/namespace").asText("")));
        Optional<Kind> kind = Kind.named(kindName);
        if (kind.isEmpty()) {
            String message = "there is no kind \"" + kindName + "\"; " + Spelling.suggest(kindName, Kind.names());
            findings.add(document.locate("", new Problem("kind", message)));
            return Optional.empty();
        }
        List<Problem> problems = SchemaCheck.apply(kind.get().schema(), document);
        if (!apiVersion.equals(Crds.API_VERSION)) {
            problems.add(new Problem("apiVersion", "found \"" + apiVersion + "\"; write " + Crds.API_VERSION));
        }
        Manifest manifest = new Manifest(Manifest.Content.of(id, root, problems.isEmpty()), () -> document);
        register(manifest, problems);
        return Optional.of(manifest);
    }

    private void register(Manifest manifest, List<Problem> problems) {
        problems.forEach(problem -> findings.add(manifest.locate(problem)));
        String name = manifest.id().name().name();
        Manifest first =
                manifests.putIfAbsent(manifest.namespace() + "/" + manifest.id().kind() + "/" + name, manifest);
        if (first != null && !name.isEmpty()) {
            String place = first.document().file() + ":" + first.document().line("metadata.name");
            findings.add(manifest.locate(
                    new Problem("metadata.name", "this name is already taken at " + place + "; rename or remove one")));
        }
    }
}
