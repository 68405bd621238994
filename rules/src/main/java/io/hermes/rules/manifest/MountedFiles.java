package io.hermes.rules.manifest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Names the files that the operator writes for a runtime's pods. */
public final class MountedFiles {
    public static final String MANIFESTS = "manifests.yaml";
    public static final String COMPRESSED = "manifests.yaml.gz";
    public static final String MANIFESTS_REVISION = "manifests.revision";
    public static final String SECRETS = "secrets.yaml";
    public static final String SECRETS_REVISION = "secrets.revision";

    /** The files of the runtime's own namespace, of which not all need exist. */
    public static final List<String> MAIN = List.of(MANIFESTS, COMPRESSED, SECRETS);

    /** Lists the further files of this revision, one on each line. Their names hold a digest of their content. */
    public static final String INDEX = "manifests.index";

    private MountedFiles() {}

    /** Lists the indexed files of a folder, if it has all. The kubelet may be behind with one Secret, or ahead. */
    public static Optional<List<Path>> indexed(Path folder) throws IOException {
        Path index = folder.resolve(INDEX);
        List<Path> files = Files.exists(index)
                ? Files.readAllLines(index).stream().map(folder::resolve).toList()
                : List.of();
        return files.stream().allMatch(Files::exists) ? Optional.of(files) : Optional.empty();
    }
}
