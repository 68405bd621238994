package io.hermes.operator.desired;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hermes.operator.Given;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DriftTest {
    private static final String ANNOTATED = "{database: {sqlite: {}}, service: {annotations: {mine: x}}}";

    @Test
    void whatOthersAddIsNoDriftAndWhatLeavesTheSpecIs() {
        ObjectNode desired = service(ANNOTATED);
        ObjectNode actual = desired.deepCopy();
        actual.withObject("/metadata/annotations").put("theirs", "y");
        actual.withObject("/spec").put("loadBalancerClass", "service.k8s.aws/nlb");

        assertThat(Drift.matches(desired, actual)).isTrue();
        assertThat(Drift.matches(service("{database: {sqlite: {}}}"), actual)).isFalse();
        actual.withObject("/spec").put("type", "NodePort");
        assertThat(Drift.matches(desired, actual)).isFalse();
    }

    @Test
    void aStrayKeyIsRemoved() throws IOException {
        assertThat(Drift.strayKeys(yaml("{data: {a: x}}"), yaml("{data: {a: y, b: y}, binaryData: {a: eA==}}")))
                .isEqualTo(yaml("{data: {b: null}, binaryData: {a: null}}"));
    }

    @Test
    void theFieldsThatTheLastReleaseWroteGoToTheApplierAndNobodyElsesDo() throws IOException {
        String actual = """
                metadata:
                  resourceVersion: "7"
                  annotations: {%s}
                  managedFields:
                    - {manager: fabric8-kubernetes-client, operation: Update, fieldsV1: {"f:spec": {"f:type": {}}}}
                    - {manager: cloud, operation: Update, fieldsV1: {"f:spec": {"f:loadBalancerClass": {}}}}
                    - {manager: hermes, operation: Apply, fieldsV1: {"f:spec": {"f:ports": {}}}}
                """;

        assertThat(Takeover.patch(yaml(actual.formatted("")))).contains(yaml("""
                metadata:
                  resourceVersion: "7"
                  managedFields:
                    - {manager: cloud, operation: Update, fieldsV1: {"f:spec": {"f:loadBalancerClass": {}}}}
                    - {manager: hermes, operation: Apply, fieldsV1: {"f:spec": {"f:type": {}, "f:ports": {}}}}
                """));
        assertThat(Takeover.patch(yaml(actual.formatted("hermes.io/applied: a"))))
                .isEmpty();
        assertThat(Takeover.patch(yaml(actual.formatted("hermes.io/applied: a, hermes.io/spec: b"))))
                .as("after a rollback")
                .isPresent();
    }

    private static ObjectNode service(String spec) {
        return Drift.marked(new Workload(Given.names(spec), Storage.POSTGRES, Given.IMAGE, false).hooksService());
    }

    private static JsonNode yaml(String text) throws IOException {
        return new YAMLMapper().readTree(text);
    }
}
