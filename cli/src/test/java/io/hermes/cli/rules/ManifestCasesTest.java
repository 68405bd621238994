package io.hermes.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Validates the manifests that the rules keep as cases. It is here because they use the kinds of every connector. */
class ManifestCasesTest {
    private static final Path EXAMPLES = Project.root().resolve("rules/src/test/resources/manifests");
    private static final Pattern EXPECTED = Pattern.compile("# (error|warning): (.*?)(?=  # |$)");

    static List<Path> examples() throws IOException {
        return Lists.transform(ManifestFiles.under(EXAMPLES), EXAMPLES::relativize);
    }

    @ParameterizedTest
    @MethodSource("examples")
    void findsExactlyWhatTheCommentsSay(Path example) throws IOException {
        Manifests manifests = Manifests.load(List.of(EXAMPLES.resolve(example)));
        List<Finding> all = Validation.of(manifests, false);
        List<Finding> unexpected = new ArrayList<>(all);
        List<String> lines = Files.readAllLines(EXAMPLES.resolve(example));
        for (int i = 0; i < lines.size(); i++) {
            int line = i + 1;
            EXPECTED.matcher(lines.get(i))
                    .results()
                    .forEach(expected -> assertThat(unexpected.removeIf(finding -> finding.line() == line
                                    && finding.severity().name().equals(expected.group(1))
                                    && finding.toString().contains(expected.group(2))))
                            .as("line %d: %s, among %s", line, expected.group(), all)
                            .isTrue());
        }
        assertThat(unexpected).isEmpty();
        assertThat(manifests.findings().isEmpty()).isNotEqualTo(example.startsWith("refused-by-schema"));
        assertThat(all.stream().anyMatch(finding -> finding.severity() == Finding.Severity.error))
                .isNotEqualTo(example.startsWith("accepted"));
    }
}
