package io.hermes.connectors.kubernetes.execute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedTemplatesTest {
    private static final String POD = "{'spec': {'containers': [{'name': 'main', 'args': [null]}]}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            apps/v1 | Deployment  | true  | {'template': POD} | spec.template.metadata
            apps/v1 | Deployment  | false | {'template': {'metadata': {'labels': {'a': 'b'}}}} | spec.template.metadata
            apps/v1 | Deployment  | false | {'replicas': 2, 'template': null} | ""
            apps/v1 | StatefulSet | true  | {'template': POD, 'volumeClaimTemplates': [{'spec': {}}]} | spec.template.metadata spec.volumeClaimTemplates.metadata
            apps/v1 | StatefulSet | false | {'template': POD, 'volumeClaimTemplates': [{'spec': {}}]} | spec.template.metadata
            batch/v1 | CronJob    | true  | {'jobTemplate': {'spec': {'template': POD}}} | spec.jobTemplate.metadata spec.jobTemplate.spec.template.metadata
            v1      | Pod         | true  | {'containers': [{'name': 'main'}]} | ""
            example.com/v1 | Fleet | true | {'groups': [{'name': 'a', 'worker': POD}], 'template': {'text': 'a'}} | spec.groups.worker.metadata
            tekton.dev/v1 | TaskRun | true | {'podTemplate': {'nodeSelector': {'a': 'b'}}} | ""
            argoproj.io/v1alpha1 | Workflow | true | {'templates': [{'name': 'a', 'metadata': {}}]} | spec.podMetadata
            argoproj.io/v1alpha1 | CronWorkflow | false | {'workflowSpec': {}} | spec.workflowSpec.podMetadata spec.workflowMetadata
            """)
    void whatAControllerMakesOfAnObjectIsMarkedWithIt(
            String apiVersion, String kind, boolean isNew, String spec, String marked) {
        String json = "{'apiVersion': '%s', 'kind': '%s', 'spec': %s}".formatted(apiVersion, kind, spec);
        var object = new OutgoingObject(ObjectFields.copy(
                Json.read(json.replace("POD", POD).replace('\'', '"').getBytes(UTF_8))));

        Object sent = object.annotatedThroughout(Map.of("mark", "true"), isNew).fields();

        assertThat(marks("", sent))
                .containsExactlyInAnyOrder(("metadata " + marked).strip().split(" ", -1));
    }

    private static Stream<String> marks(String path, Object json) {
        if (json instanceof List<?> items) {
            return items.stream().flatMap(item -> marks(path, item));
        }
        return ObjectFields.text(json, "annotations", "mark").equals("true")
                ? Stream.of(path.substring(1))
                : ObjectFields.copy(json).entrySet().stream()
                        .flatMap(field -> marks(path + "." + field.getKey(), field.getValue()));
    }
}
