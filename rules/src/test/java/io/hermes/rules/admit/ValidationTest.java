package io.hermes.rules.admit;

import static io.hermes.rules.Samples.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.Samples;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Resources;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValidationTest {
    private static final Path EXAMPLES = Project.root().resolve("rules/src/test/resources/manifests");

    @Test
    void reportsMistakesOfEveryLayerAtOnce() {
        String yaml = "a: [\n" + resource("Route", "r", """
                prority: 1,
                match: {expression: 'payload.n >'},
                actions: [{name: a, executorRef: {name: gone},
                  delay: soon}]""");

        assertThat(Validation.of(Manifests.parse("f", yaml), false))
                .extracting(Finding::field)
                .containsExactly(
                        "",
                        "spec.prority",
                        "spec.match.expression",
                        "spec.actions[0].executorRef.name",
                        "spec.actions[0].delay");
    }

    @Test
    void casesUnderAMisspeltOrMissingKindAreNotPassedOver() {
        String cases = "cases: [{name: a, request: {type: t}, expect: {routes: []}}]\n";

        assertThat(Validation.of(Manifests.parse("f", "kind: hermestest\n" + cases + "---\n" + cases), false))
                .extracting(Finding::message)
                .hasSize(2)
                .allMatch(message -> message.endsWith("write kind: HermesTest"));
    }

    @Test
    void whatTheSchemaLeavesOpenStillLoads() {
        String yaml = resource(
                "Runtime",
                "default, ownerReferences: [1]",
                "database: {sqlite: {}}, resources: {limits: {cpu: 1, memory: lots}}, podTemplate: {a: [null]}");
        assertThat(Manifests.parse("f", yaml).resources().runtimes()).hasSize(1);
    }

    @Test
    void referencesStayInsideANamespaceAndARuntime() {
        String route = Samples.route("r, namespace: a", "match: {}");

        assertThat(Validation.of(Manifests.parse("f", route + resource("Executor", "out", "log: {}")), false))
                .isEmpty();
        assertThat(Validation.of(
                        Manifests.parse("f", route + resource("Executor", "out, namespace: b", "log: {}")), false))
                .hasSize(1);
        assertThat(Validation.of(
                        Manifests.parse("f", route + resource("Executor", "out", "log: {}, runtimeRef: {name: b}")),
                        true))
                .extracting(Finding::severity)
                .containsExactly(Finding.Severity.warning);
    }

    @Test
    void whateverIsDeletedOrSwappedValidationAnswersAndWhatItAcceptsCompiles() throws IOException {
        List<String> pool = new ArrayList<>();
        for (Path file : ManifestFiles.under(EXAMPLES)) {
            pool.add(Files.readString(file));
        }
        List<String> pieces = List.of(
                "", "", " ", "\n", "- ", ": ", "null", "[]", "{}", "[null]", "*", "&a ", "!x ", "\"", "${", "1",
                "<<: ");
        Random random = new Random(6);
        for (int round = 0; round < 3000; round++) {
            StringBuilder yaml = new StringBuilder(pool.get(random.nextInt(pool.size())));
            int at = random.nextInt(yaml.length());
            yaml.replace(
                    at,
                    random.nextBoolean() ? at + random.nextInt(4) : Math.max(at, yaml.indexOf("\n", at)),
                    pieces.get(random.nextInt(pieces.size())));
            Manifests manifests = Manifests.parse("f", yaml.toString());

            boolean valid = Validation.of(manifests, true).isEmpty();
            Admission admission = Admission.admit(Resources.NONE, manifests);

            assertThat(Rules.of(admission.inForce()).router().routes())
                    .hasSameSizeAs(admission.inForce().routes());
            assertThat(!valid || admission.verdicts().values().stream().allMatch(Verdict::accepted))
                    .as(yaml.toString())
                    .isTrue();
        }
    }
}
