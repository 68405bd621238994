package io.hermes.connectors.kubernetes.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.match.Reading;
import io.hermes.testkit.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What validate, explain and test make of a watch. */
class WatchKindTest {
    private static final String JOBS = "watch: {apiVersion: batch/v1, kind: Job";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            }, when: 'objekt.kind == "Job"'  | did you mean
            }, when: 'payload.kind == "Job"' | use object, old or event_type
            }, when: '${object.spec.suspend}' | remove the ${ and }
            }, when: 'size(object)'          | a boolean is needed
            , labelSelector: 'team: shop'}   | "team: shop" is not a requirement
            , labelSelector: 'a=b,'}         | "" is not a requirement
            , fieldSelector: 'status.phase'} | "status.phase" is not a requirement
            , namespace: '../kube-system'}   | namespace
            """)
    void aMistakeIsNamed(String rest, String message) {
        assertThatThrownBy(() -> rules(JOBS + rest)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "!a", "a=", "example.com/a == b, c!=d", "a in (b, c),d notin (e)", "a>1"})
    void aSelectorThatKubernetesTakesIsTaken(String selector) {
        assertThat(rules(JOBS + ", labelSelector: '" + selector + "'}").collectors())
                .hasSize(1);
    }

    @Test
    void aSampleIsAChangeThatWhenJudges() {
        Rules rules = rules(JOBS + "}, when: 'object.level > old.?level.orValue(0)'");

        assertThat(read(rules, null, "{'metadata': {'name': 'a'}, 'level': 1}"))
                .extracting(reading -> reading.event().type())
                .containsExactly("job.added");
        assertThat(read(rules, null, "{'object': {'metadata': {}, 'level': 1}, 'old': {'metadata': {}, 'level': 1}}"))
                .isEmpty();
        assertThat(read(rules, null, "{'metadata': {}}").get(0).problem()).contains("there is no field \"level\"");
        assertThatThrownBy(() -> read(rules, "job.failed", "{'metadata': {}}"))
                .hasMessageContaining("use one of job.added");
        assertThatThrownBy(() -> read(rules, null, "{'kind': 'Pod', 'metadata': {}}"))
                .hasMessageContaining("the sample is a Pod");
        assertThatThrownBy(() -> read(rules, null, "[]")).hasMessageContaining("an object with metadata");
    }

    @Test
    void whenCannotReadASecretsData() {
        Rules rules =
                rules("watch: {apiVersion: v1, kind: Secret}, when: 'has(object.data) || has(object.stringData)'");

        assertThat(read(rules, null, "{'metadata': {}, 'data': {'a': 'b'}, 'stringData': {'a': 'b'}}"))
                .isEmpty();
    }

    private static Rules rules(String settings) {
        return Rules.parse(Yaml.collector("it", "kubernetes: {serviceAccountName: watcher, " + settings + "}"));
    }

    private static List<Reading> read(Rules rules, String type, String json) {
        return new Sample(null, Map.of(), "", json.replace('\'', '"').getBytes(UTF_8), type)
                .orJson()
                .read(rules, Instant.EPOCH);
    }
}
