package io.hermes.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Validation;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifests;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NullFieldsTest {
    @Test
    void aNullFieldIsLeftOutWithAWarningAndAnExpressionSendsANull(@TempDir Path folder) {
        try (var target = new Target()) {
            String yaml = Yaml.OPEN_COLLECTOR + Yaml.http("out", target, "") + Yaml.route("all", """
                    match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out},
                      body: {json: {gone: null, sent: "${null}", list: [null, {gone: null}]}}}]""");
            try (var hermes = new TestRuntime(folder).start(yaml)) {
                hermes.post("/hooks/in", "{\"id\": 1}");
                hermes.awaitCount("succeeded", 1);
            }

            assertThat(target.requests().get(0).text()).isEqualTo("{\"sent\":null,\"list\":[null,{}]}");
            assertThat(Validation.of(Manifests.parse("rules.yaml", yaml), false))
                    .filteredOn(finding -> finding.message().contains("${null}"))
                    .extracting(Finding::field)
                    .containsExactlyInAnyOrder(
                            "spec.actions[0].body.json.gone", "spec.actions[0].body.json.list[1].gone");
        }
    }
}
