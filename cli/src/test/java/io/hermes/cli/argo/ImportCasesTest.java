package io.hermes.cli.argo;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.cli.rules.Run;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder has Argo's resources in input.yaml, and what the command prints in expected.yaml and findings.txt, which
 * -Dregenerate rewrites. A test.yaml runs events through the result.
 */
class ImportCasesTest {
    private static final Path CASES = Project.root().resolve("cli/src/test/resources/argo");
    private static final Path GITHUB = CASES.resolve("github-to-workflow");

    static List<String> cases() throws IOException {
        try (Stream<Path> folders = Files.list(CASES)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void printsWhatIsExpectedAndThatIsValidAndBehavesAsInArgo(String name) throws IOException {
        Path folder = CASES.resolve(name);
        Run run = Run.hermes("import", "argo", folder.resolve("input.yaml"));
        String yaml = run.out().replace(folder + "/", "");
        String findings = run.err().replace(folder + "/", "");
        if (System.getProperty("regenerate") != null) {
            Files.writeString(folder.resolve("expected.yaml"), yaml);
            Files.writeString(folder.resolve("findings.txt"), findings);
        }

        assertThat(yaml).isEqualTo(Files.readString(folder.resolve("expected.yaml")));
        assertThat(findings).isEqualTo(Files.readString(folder.resolve("findings.txt")));
        assertThat(run.exit()).isEqualTo(name.equals("not-imported") ? 1 : 0);
        assertThat(Run.hermes("validate", folder.resolve("expected.yaml")).out())
                .endsWith("no errors\n");
        if (Files.exists(folder.resolve("test.yaml"))) {
            assertThat(Run.hermes("test", folder.resolve("expected.yaml"), folder.resolve("test.yaml"))
                            .out())
                    .endsWith(" 0 failed\n");
        }
    }

    @Test
    void readsFilesFromWindowsAndTakesOnlyWhatSensorsNameFromSources(@TempDir Path folder) throws IOException {
        String[] documents = Files.readString(GITHUB.resolve("input.yaml")).split("---\n", 2);
        Path sensor = Files.writeString(folder.resolve("sensor.yml"), "\uFEFF" + documents[1].replace("\n", "\r\n"));
        Path sources = Files.createDirectory(folder.resolve("sources"));
        Files.writeString(sources.resolve("source.yaml"), documents[0]);
        Files.copy(CASES.resolve("conditions/input.yaml"), sources.resolve("others.yaml"));
        Files.writeString(sources.resolve("chart.yaml"), "{{- if .Values.on }}\nkind: Service\n{{- end }}");

        Run run = Run.hermes("import", "argo", sensor, "--sources", sources);

        assertThat(run.out()).isEqualTo(Files.readString(GITHUB.resolve("expected.yaml")));
        assertThat(run.exit()).isZero();
    }

    @Test
    void aTemplateWhoseTranslationWouldDoubleWithEachStepIsRefused(@TempDir Path folder) throws IOException {
        String input = Files.readString(GITHUB.resolve("input.yaml"))
                .replace(
                        "dataKey: body.after",
                        "dataTemplate: '{{ .Input.body.after" + " | trunc 7".repeat(60) + " }}'");

        Run run = Run.hermes("import", "argo", Files.writeString(folder.resolve("long.yaml"), input));

        assertThat(run.err()).contains("long.yaml:38: error", "more than 8,192 characters");
        assertThat(run.out().lines()).allMatch(line -> line.startsWith("#"));
    }

    @Test
    void aHelmTemplateAFolderWithoutSensorsAndAMissingFileFail(@TempDir Path folder) throws IOException {
        assertThat(Run.hermes("import", "argo", folder).err()).contains("found no Sensor");
        assertThat(Run.hermes("import", "argo", folder).exit()).isEqualTo(1);
        assertThat(Run.hermes("import", "argo", folder.resolve("absent.yaml")).exit())
                .isEqualTo(2);

        Files.writeString(folder.resolve("sensor.yaml"), "kind: Sensor\nmetadata:\n  name: {{ .Release.Name }}\n");
        Run run = Run.hermes("import", "argo", folder);

        assertThat(run.err()).contains("sensor.yaml:3: error", "pipe helm template into hermes import argo -");
        assertThat(run.exit()).isEqualTo(1);
    }
}
