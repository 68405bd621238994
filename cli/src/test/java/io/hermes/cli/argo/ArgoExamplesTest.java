package io.hermes.cli.argo;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.cli.rules.Run;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.YamlReader;
import io.hermes.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Argo Events' own examples, from the corpus. */
class ArgoExamplesTest {
    private final Path examples = Corpus.path("argo-events");

    @Test
    void eachSensorImportsWholeAndValidOrGetsItsReason() throws IOException {
        List<Document> sources = read(examples.resolve("event-sources"));
        List<ArgoImport> whole = new ArrayList<>();
        for (Path sensor : ManifestFiles.under(examples.resolve("sensors"))) {
            ArgoImport result = ArgoImport.of(read(sensor), sources);

            assertThat(Validation.of(Manifests.parse("imported", result.yaml()), false))
                    .as("%s", sensor)
                    .isEmpty();
            assertThat(result.findings()).allMatch(finding -> finding.line() > 0);
            if (result.findings().stream().anyMatch(finding -> finding.severity() == Finding.Severity.error)) {
                assertThat(result.yaml()).contains("# Not imported");
            } else {
                assertThat(result.yaml()).contains("\nkind: HermesRoute\n").doesNotContain(Cel.MISSING);
                whole.add(result);
            }
        }
        assertThat(whole).hasSize(51);
        assertThat(whole).filteredOn(result -> result.idle() > 0).hasSize(12);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            filter-with-data-simple-1 | {"message": "hello"}                    | true
            filter-with-data-simple-1 | {"message": "this is my first webhook"} | false
            filter-with-data-simple-3 | {"value": 50}                           | true
            filter-with-data-simple-3 | {"value": 50.5}                         | false
            filter-with-data-simple-4 | {"value": 50.5}                         | true
            filter-with-data-simple-4 | {"value": 50}                           | false
            filter-with-context       | {"message": "this is my first webhook"} | false
            trigger-with-template     | {"message": "hello", "name": "Ada L"}   | true
            """)
    void anExampleFiresAsArgoDocuments(String sensor, String body, boolean fires, @TempDir Path folder)
            throws IOException {
        Run imported = Run.hermes(
                "import",
                "argo",
                examples.resolve("sensors/" + sensor + ".yaml"),
                "--sources",
                examples.resolve("event-sources/webhook.yaml"));

        Run run = Run.hermes("explain", Files.writeString(folder.resolve("hermes.yaml"), imported.out()), "-d", body);

        assertThat(run.out()).contains(fires ? "1 route fires." : "No route fires.");
        assertThat(run.exit()).as(run.out()).isEqualTo(fires ? 0 : 1);
    }

    private static List<Document> read(Path path) throws IOException {
        List<Document> documents = new ArrayList<>();
        for (Path file : ManifestFiles.under(path)) {
            documents.addAll(YamlReader.read(
                    file.toString(), Files.readString(file), finding -> Assertions.fail(finding.toString())));
        }
        return documents;
    }
}
