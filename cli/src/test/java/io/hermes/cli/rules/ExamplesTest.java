package io.hermes.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    private static final Path EXAMPLES = Project.root().resolve("examples");

    /** Each folder that holds manifests itself. Its tests may lie in a subfolder. */
    static Set<Path> folders() throws IOException {
        Set<Path> folders = new TreeSet<>();
        for (Path file : ManifestFiles.under(EXAMPLES)) {
            List<Manifest> manifests = Manifests.load(List.of(file)).manifests();
            Path folder = EXAMPLES.relativize(file.getParent());
            if (!manifests.isEmpty()) {
                // The namespaces of a shared runtime have a folder each, and are whole only together.
                folders.add(manifests.stream().anyMatch(Manifest::crossesNamespaces) ? folder.getName(0) : folder);
            }
        }
        return folders;
    }

    @Test
    void aTeamChecksItsFolderWithoutTheRuntimeThatItShares() {
        Path folder = EXAMPLES.resolve("shared-runtime/billing");

        assertThat(Run.hermes("validate", "--partial", folder).out()).endsWith("no errors, 1 warning\n");
        assertThat(Run.hermes("test", folder).out()).endsWith("2 passed, 0 failed\n");
    }

    @ParameterizedTest
    @MethodSource("folders")
    void isValidAndPassesItsTests(Path example) {
        Path folder = EXAMPLES.resolve(example);
        Run validation = Run.hermes("validate", folder);
        assertThat(validation.out()).as(validation.err()).endsWith("no errors\n");

        if (!Manifests.load(List.of(folder)).tests().isEmpty()) {
            Run tests = Run.hermes("test", folder);
            assertThat(tests.exit()).as(tests.out() + tests.err()).isZero();
        }
    }
}
