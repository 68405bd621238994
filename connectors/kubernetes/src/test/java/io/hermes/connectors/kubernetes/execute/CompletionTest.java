package io.hermes.connectors.kubernetes.execute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.event.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            batch/v1 Job | {}                                                                       | RUNNING Pending
            batch/v1 Job | {'active': 1, 'ready': 1}                                                | RUNNING Running
            batch/v1 Job | {'failed': 1, 'conditions': [{'type': 'FailureTarget', 'status': 'True'}]} | RUNNING Running
            batch/v1 Job | {'conditions': [{'type': 'Suspended', 'status': 'True'}]}                | RUNNING Suspended
            batch/v1 Job | {'conditions': [{'type': 'Failed', 'status': 'False'}, {'type': 'Complete', 'status': 'True'}]} | SUCCEEDED Succeeded
            batch/v1 Job | {'conditions': [{'type': 'Failed', 'status': 'True', 'reason': 'DeadlineExceeded'}]} | FAILED DeadlineExceeded
            v1 Pod       | {'phase': 'Failed', 'reason': 'Evicted'}                                 | FAILED Evicted
            v1 Pod       | {'phase': 'Failed', 'reason': 'card 4111 refused'}                       | FAILED PodFailed
            v1 Pod       | {'phase': 'Succeeded'}                                                   | SUCCEEDED Succeeded
            argoproj.io/v1alpha1 Workflow | {'phase': 'Error'}                                      | FAILED WorkflowFailed
            tekton.dev/v1 PipelineRun | {'conditions': [{'type': 'Succeeded', 'status': 'Unknown', 'reason': 'Running'}]} | RUNNING Running
            tekton.dev/v1 PipelineRun | {'conditions': [{'type': 'Succeeded', 'status': 'False', 'reason': 'Failed'}]} | FAILED PipelineRunFailed
            tekton.dev/v1 TaskRun     | {'conditions': [{'type': 'Succeeded', 'status': 'True'}]}   | SUCCEEDED Succeeded
            example.com/v1 Job        | {'conditions': [{'type': 'Complete', 'status': 'True'}]}    | RUNNING Running
            """)
    void knownKindsEndByThemselves(String kind, String status, String expected) {
        assertThat(standing(null, null, kind, status)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                      | RUNNING Running
            {'ready': 3}                            | SUCCEEDED Succeeded
            {'ready': 3, 'observedGeneration': 1}   | RUNNING Pending
            {'ready': 3, 'observedGeneration': 2}   | SUCCEEDED Succeeded
            {'ready': 3, 'observedGeneration': '1'} | RUNNING Pending
            {'ready': 3, 'broken': true}            | FAILED RolloutFailed
            """)
    void otherKindsEndByTheirExpressions(String status, String expected) {
        assertThat(standing("object.status.ready == 3", "object.status.broken", "example.com/v1 Rollout", status))
                .isEqualTo(expected);
    }

    @Test
    void anExpressionSeesOnlyTheObject() {
        assertThatThrownBy(() -> Completion.compile("payload.done")).hasMessageContaining("use object");
        assertThatThrownBy(() -> Completion.compile("1 + 1")).hasMessageContaining("a boolean is needed");
    }

    @Test
    void aLongLogIsCutBetweenLines() {
        assertThat(PodLogs.end("token-".repeat(500) + "\nlast")).isEqualTo("…\nlast");
    }

    private static String standing(String succeededWhen, String failedWhen, String kind, String status) {
        var settings = new KubernetesExecutor(
                "ci",
                KubernetesExecutor.Operation.Create,
                KubernetesExecutor.WaitFor.Completion,
                succeededWhen,
                failedWhen);
        String object = "{'apiVersion': '" + kind.replace(" ", "', 'kind': '")
                + "', 'metadata': {'generation': 2}, 'status': " + status + "}";
        Standing standing =
                new Completion(settings).of(Json.read(object.replace('\'', '"').getBytes(UTF_8)));
        return standing.phase() + " " + standing.state();
    }
}
