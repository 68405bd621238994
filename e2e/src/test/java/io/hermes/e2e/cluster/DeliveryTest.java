package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Corpus;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeliveryTest extends InCluster {
    @Test
    void everyGitHubPayloadReachesTheTargetByteForByteAndOnce() throws Exception {
        Map<String, byte[]> sent = new HashMap<>();
        List<Path> payloads = Corpus.jsonFiles("github-webhooks");
        Hook hook = hook("github").applied();
        URI uri = hook.uri();

        for (Path payload : payloads) {
            String event = payload.getParent().getFileName().toString();
            String id = event + "-" + payload.getFileName();
            byte[] body = Files.readAllBytes(payload);
            sent.put(id, body);
            assertThat(Hook.send(uri, Hook.headers(id, event, body, "one"), body)
                            .body())
                    .contains("accepted");
        }

        patiently().until(() -> hook.delivered().size() >= sent.size());
        assertThat(hook.delivered())
                .extracting(Target.Request::eventId)
                .hasSize(273)
                .containsExactlyInAnyOrderElementsOf(sent.keySet());
        assertThat(hook.delivered())
                .allSatisfy(request -> assertThat(request.body()).isEqualTo(sent.get(request.eventId())));
    }

    @Test
    void aDeadLetterShowsInStatusAndIsTracedAndReplayedThroughTheKubeconfig() throws Exception {
        Hook hook = hook("doomed").applied();
        hook.target().answer(request -> Target.Answer.of(request.uri().getPath().equals("/doomed") ? 422 : 200));
        hook.deliver("doomed-1");

        awaitReason("hermesexecutors/doomed", "Degraded", "DeadLetters");
        assertThat(kubectl("get hermes"))
                .contains("/hooks/doomed")
                .containsPattern(
                        "hermesexecutor.hermes.io/doomed +True +Ready +DeadLetters +(false +)?http\\S+/doomed +\\d+ +1 ");
        assertThat(kubectl("get hermesruntimes")).containsPattern("default +True +Ready +DeadLetters");
        assertThat(ArgoHealth.of(resource("hermesexecutors/doomed"))).isEqualTo("Healthy");
        assertThat(Command.run("", List.of(Project.launcher().toString(), "status", "-A"))
                        .out())
                .contains("HermesExecutor doomed: DeadLetters since");
        assertThat(Installation.hermes("default", "trace doomed-1")).contains("dead", "422");

        hook.target().answer(200);
        Installation.hermes("default", "replay doomed-1");

        patiently().until(() -> hook.delivered().size() == 2);
        awaitReason("hermesexecutors/doomed", "Degraded", "Healthy");
        assertThat(kubectl("events --for hermesexecutors/doomed")).containsPattern("Warning +DeadLetters");
    }
}
