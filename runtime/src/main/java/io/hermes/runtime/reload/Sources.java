package io.hermes.runtime.reload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.SecretRef;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.ManifestReader;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.MountedFiles;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where manifests and secrets are read from: the user's files, or a pod's mounted ConfigMap and Secret.
 *
 * @param secretsFolder holds a folder per Secret, with a file per key; those of an attached namespace are in a folder of its name
 * @param environment holds secrets as HERMES_SECRET_NAME_KEY
 */
public record Sources(List<Path> manifests, Optional<Path> secretsFolder, Map<String, String> environment) {

    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);

    /** One reading of the files, and the secrets that are not among the manifests. */
    record Snapshot(Manifests manifests, Secrets otherSecrets, OptionalLong revision) {}

    /** Changes whenever a file that may be read does. */
    List<String> fingerprint() throws IOException {
        List<String> marks = new ArrayList<>();
        for (Path file : files()) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                marks.add(file + " " + attributes.size() + " " + attributes.lastModifiedTime() + " "
                        + attributes.fileKey());
            } catch (NoSuchFileException gone) {
                marks.add(file + " is missing");
            }
        }
        return marks;
    }

    private List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : pinned()) {
            files.addAll(ManifestFiles.under(path));
            files.addAll(revisionFiles(path));
        }
        if (secretsFolder.isPresent()) {
            try (Stream<Path> keys = Files.walk(secretsFolder.get(), 3, FileVisitOption.FOLLOW_LINKS)) {
                keys.sorted().forEach(files::add);
            }
        }
        return files;
    }

    /** The kubelet swaps a mount's {@code ..data} link at once; following it once gives files that belong together. */
    private List<Path> pinned() throws IOException {
        List<Path> pinned = new ArrayList<>();
        for (Path path : manifests) {
            pinned.add(
                    Files.isSymbolicLink(path.resolve("..data"))
                            ? path.resolve("..data").toRealPath()
                            : path);
        }
        return pinned;
    }

    /** Gives nothing while manifests and secrets are of different revisions, or one target could get another's token. */
    Optional<Snapshot> read(ManifestReader reader) throws IOException {
        List<Path> paths = pinned();
        Set<Long> revisions = new HashSet<>();
        for (Path path : paths) {
            for (Path file : revisionFiles(path)) {
                revisions.add(Long.parseLong(Files.readString(file).strip()));
            }
        }
        if (revisions.size() > 1) {
            return Optional.empty();
        }
        List<Path> all = new ArrayList<>(paths);
        for (Path path : paths) {
            Optional<List<Path>> indexed = MountedFiles.indexed(path);
            if (indexed.isEmpty()) {
                return Optional.empty();
            }
            all.addAll(indexed.get());
        }
        Manifests read = revisions.isEmpty() ? reader.load(all) : withoutUnreadable(reader.load(all));
        Secrets folder = this::fromFolder;
        return Optional.of(new Snapshot(
                read,
                folder.or(this::fromEnvironment),
                revisions.stream().mapToLong(revision -> revision).findFirst()));
    }

    /** The operator's files are never half written. To wait for one team's document would hold up all deletions. */
    private static Manifests withoutUnreadable(Manifests read) {
        List<Finding> ofResources = new ArrayList<>();
        for (Finding finding : read.findings()) {
            if (finding.resource().startsWith("Hermes")) {
                ofResources.add(finding);
            } else {
                LOG.warn("{}", finding);
            }
        }
        return new Manifests(
                read.manifests(), read.secretManifests(), read.namespaceLabels(), read.tests(), ofResources);
    }

    private static List<Path> revisionFiles(Path folder) {
        return Stream.of(MountedFiles.MANIFESTS_REVISION, MountedFiles.SECRETS_REVISION)
                .map(folder::resolve)
                .filter(Files::exists)
                .toList();
    }

    private Optional<byte[]> fromFolder(SecretRef ref) {
        Optional<Path> file = secretsFolder
                .map(folder -> folder.resolve(ref.name()).resolve(ref.key()))
                .filter(Files::isRegularFile);
        try {
            return file.isPresent() ? Optional.of(Files.readAllBytes(file.get())) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<byte[]> fromEnvironment(SecretRef ref) {
        // A variable's name cannot say where a namespace ends, so two could claim it.
        if (!ResourceName.namespaceOf(ref.name()).isEmpty()) {
            return Optional.empty();
        }
        String variable = "HERMES_SECRET_"
                + (ref.name() + "_" + ref.key()).toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
        return Optional.ofNullable(environment.get(variable)).map(value -> value.getBytes(UTF_8));
    }
}
