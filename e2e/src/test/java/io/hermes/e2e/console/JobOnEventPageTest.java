package io.hermes.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of an event whose action is a Job. The test answers for the API server. */
class JobOnEventPageTest {
    private static final String LOG = "compiling <b>shop</b>\nerror: no such target";
    private static final String MANIFESTS = Yaml.OPEN_COLLECTOR
            + Yaml.executor(
                    "builds",
                    "kubernetes: {serviceAccountName: ci, waitFor: Completion}, timeout: 30m, retry: {maxRetries: 0}")
            + Yaml.route("pushes", """
            match: {collectors: [in]}, actions: [
              {name: build, executorRef: {name: builds}, body: {json: {apiVersion: batch/v1, kind: Job, metadata: {generateName: build-}}}},
              {name: deploy, executorRef: {name: builds}, body: {json: {apiVersion: batch/v1, kind: Job}}}]""");

    private volatile String status = "{'ready': 1}";

    @Test
    void itShowsTheRunningJobAndThenWhyItFailed(@TempDir Path folder) throws IOException {
        try (var apiServer = new Target();
                var hermes = new HermesProcess(
                        Files.writeString(folder.resolve("hermes.yaml"), MANIFESTS), folder.resolve("data"));
                var browser = new Browser()) {
            apiServer.answer(this::answer);
            hermes.env("KUBECONFIG", kubeconfig(folder, apiServer).toString()).start();
            hermes.post("/hooks/in", "{\"id\": \"push-1\", \"type\": \"push\"}");

            browser.open(hermes, "events/push-1");
            String running = browser.sees("which is Running");
            String job =
                    hermes.api("/events/push-1").at("/deliveries/0/run/name").asText();
            assertThat(job).startsWith("build-");
            assertThat(running)
                    .contains("waits for the Job " + job, "deploy follows build")
                    .doesNotContain("Retry now");

            status = "{'conditions': [{'type': 'Failed', 'status': 'True', 'reason': 'BackoffLimitExceeded'}]}";

            assertThat(browser.sees("build failed for good: BackoffLimitExceeded"))
                    .contains("the Job " + job + " failed", "Container main of pod build-pod exited with 3", LOG)
                    .doesNotContain("which is Running");
            assertThat(browser.errors()).isEmpty();
        }
    }

    private Target.Answer answer(Target.Request request) {
        String path = request.uri().getPath();
        if (request.uri().toString().contains("watch=true")) {
            return json(403, "{'kind': 'Status', 'code': 403}");
        } else if (path.equals("/apis/batch/v1")) {
            return json(200, "{'resources': [{'name': 'jobs', 'kind': 'Job', 'namespaced': true}]}");
        } else if (path.endsWith("/selfsubjectaccessreviews")) {
            return json(
                    201,
                    "{'apiVersion': 'authorization.k8s.io/v1', 'kind': 'SelfSubjectAccessReview', 'status': {'allowed': true}}");
        } else if (path.endsWith("/pods")) {
            return json(200, """
                    {'items': [{'metadata': {'name': 'build-pod'},
                      'status': {'containerStatuses': [{'name': 'main', 'state': {'terminated': {'exitCode': 3}}}]}}]}""");
        } else if (path.endsWith("/log")) {
            return Target.Answer.of(200, LOG);
        }
        return json(200, "{'apiVersion': 'batch/v1', 'kind': 'Job', 'status': " + status + "}");
    }

    private static Target.Answer json(int status, String json) {
        return Target.Answer.of(status, json.replace('\'', '"'));
    }

    private static Path kubeconfig(Path folder, Target apiServer) throws IOException {
        return Files.writeString(folder.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: shop}}]
                clusters: [{name: test, cluster: {server: "%s"}}]
                users: [{name: test, user: {token: mine}}]
                """.formatted(apiServer.url()));
    }
}
