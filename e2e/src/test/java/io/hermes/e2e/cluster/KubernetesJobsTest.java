package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The example push-to-job and its like, on a runtime of two pods. Steps share a test, because each wait for status takes seconds. */
class KubernetesJobsTest extends InCluster {
    private static final String HOSTILE = "$(REPOSITORY) $$ {{workflow.name}} \"; rm -rf /tmp; echo '`id` ${HOME}";
    private static final String BUILD =
            "case \"$MESSAGE\" in fail) echo 'error: no such target'; exit 3;; hang) exec sleep 600;; esac";

    private final Hook hook = hook("pushes");
    private final String run = Long.toString(System.currentTimeMillis(), 36);
    private final AdminPort admin = new AdminPort();
    private final List<String> applied = new ArrayList<>();

    @AfterEach
    void remove() {
        admin.call("/cancellations", "{\"filter\": {\"collector\": \"pushes\"}}");
        Cluster.delete(applied.toArray(String[]::new));
        kubectl("delete jobs --wait=false -l hermes.io/run");
        kubectl("delete configmap --ignore-not-found last-push");
    }

    @Test
    void aPushStartsOneJobThatIsFollowedRetriedReplayedAndDeleted() throws Exception {
        keep(example(), elsewhere());
        awaitProgrammed("hermescollectors/pushes", "hermesroutes/build-on-push", "hermesroutes/elsewhere");

        push("good", HOSTILE);
        String consent = patiently()
                .until(
                        () -> awaitReason("hermesexecutors/builds", "Degraded", "ConsentMissing"),
                        said -> said.contains("jobs"));
        assertThat(jobsOf("good")).isEmpty();
        keep(consent.substring(consent.indexOf("---")));
        push("fail", "fail");
        push("hang", "hang");
        push("slow", "hang");
        push("away", "");
        push("invalid", "");

        awaitStatus("good", "succeeded");
        String good = Iterables.getOnlyElement(jobsOf("good"));
        assertThat(kubectl("logs job/" + good)).isEqualTo("Building example/good at 6113728f: " + HOSTILE + "\n");
        assertThat(releases()).singleElement().asString().contains("\"builtBy\":\"" + good + "\"");

        patiently()
                .until(() ->
                        trace("hang").at("/deliveries/0/run/state").asText().equals("Running"));
        String hanging = Iterables.getOnlyElement(jobsOf("hang"));
        assertThat(Installation.hermes("default", "trace " + id("hang")))
                .contains("waits for the Job " + hanging + ", which is Running");
        Installation.hermes("default", "cancel " + id("hang"));
        patiently().until(() -> jobsOf("hang").isEmpty());
        assertThat(Cluster.pods(NAMESPACE, "job-name=" + hanging)).isEmpty();

        awaitStatus("slow", "dead");
        assertThat(trace("slow").at("/attempts/0/reason").asText()).isEqualTo("Timeout");
        patiently().until(() -> jobsOf("slow").isEmpty());

        awaitStatus("invalid", "dead");
        assertThat(trace("invalid").path("attempts").findValuesAsText("outcome"))
                .containsExactly("skipped", "failed");
        assertThat(trace("invalid").at("/attempts/1/message").asText())
                .contains("spec.template.spec.containers: Required value");

        assertThat(awaitReason("hermesexecutors/elsewhere", "Degraded", "RightMissing"))
                .contains("namespace: \"" + Cluster.SYSTEM + "\"", "kind: RoleBinding");
        assertThat(kubectl("-n " + Cluster.SYSTEM + " get jobs -o name")).isEmpty();

        awaitStatus("fail", "dead");
        assertThat(jobsOf("fail")).hasSize(2);
        assertThat(Installation.hermes("default", "trace " + id("fail")))
                .contains(jobsOf("fail"))
                .contains(
                        "BackoffLimitExceeded",
                        "exited with 3",
                        "The end of the log of try 2",
                        "\n  error: no such target\n");

        // A quota that the finished Jobs fill refuses the replay's Job, which then waits with all its retries.
        keep("---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {count/jobs.batch: 1}}}");
        patiently()
                .until(() ->
                        Cluster.core("resourcequotas/few").at("/status/used").has("count/jobs.batch"));
        Installation.hermes("default", "replay " + id("fail"));
        patiently()
                .until(() -> Collections.frequency(
                                trace("fail").path("attempts").findValuesAsText("reason"), "QuotaExceeded")
                        > 2);
        assertThat(jobsOf("fail")).hasSize(2);
        kubectl("delete resourcequota few");
        patiently().until(() -> jobsOf("fail").size() > 2);
        assertThat(releases()).hasSize(1);
    }

    @Test
    void aWorkflowAndAPipelineRunEndByTheStatusThatTheTestWritesAndAnApplyAtOnce() throws Exception {
        String definitions = definition("Workflow", "argoproj.io", "v1alpha1", "{}") + "\n---\n"
                + definition("PipelineRun", "tekton.dev", "v1", "{status: {}}");
        Cluster.tryKubectl(definitions, "apply --server-side -f -").output();
        applied.add(definitions);
        keep(
                hook.secret("one"),
                hook.collector("one"),
                rights("argoproj.io, tekton.dev, ''", "workflows, pipelineruns, configmaps")
                        .replace("verbs: [create,", "verbs: [create, patch,"),
                Hook.resource("Executor", "applies", "{kubernetes: {serviceAccountName: builder, operation: Apply}}"),
                builder("flows", "timeout: 5m, retry: {maxRetries: 0}"),
                Hook.resource("Route", "flows", """
                {match: {collectors: [pushes]}, actionOrder: Parallel, actions: [
                  {name: argo, executorRef: {name: flows}, body: {json: {apiVersion: argoproj.io/v1alpha1, kind: Workflow,
                    spec: {workflowTemplateRef: {name: build}, arguments: {parameters: [{name: message, value: "${payload.head_commit.message}"}]}}}}},
                  {name: note, executorRef: {name: applies}, body: {json: {apiVersion: v1, kind: ConfigMap,
                    metadata: {name: last-push}, data: {commit: "${payload.after}"}}}},
                  {name: tekton, executorRef: {name: flows}, body: {json: {apiVersion: tekton.dev/v1, kind: PipelineRun,
                    spec: {pipelineRef: {name: build}, params: [{name: message, value: "${payload.head_commit.message}"}]}}}}]}"""));
        awaitProgrammed("hermescollectors/pushes", "hermesroutes/flows");

        push("passes", "a; rm");
        push("fails", "b");
        push("hostile", HOSTILE);

        String workflow = running("passes", "argo");
        assertThat(kubectl("get workflow " + workflow + " -o jsonpath={.spec.arguments.parameters[0].value}"))
                .isEqualTo("a; rm");
        writeStatus("workflow " + workflow, "{'phase':'Succeeded'}");
        writeStatus(
                "pipelinerun --subresource=status " + running("passes", "tekton"),
                "{'conditions':[{'type':'Succeeded','status':'True'}]}");
        writeStatus("workflow " + running("fails", "argo"), "{'phase':'Failed','message':'child-failed'}");
        writeStatus(
                "pipelinerun --subresource=status " + running("fails", "tekton"),
                "{'conditions':[{'type':'Succeeded','status':'False','reason':'PipelineRunTimeout'}]}");

        awaitStatus("passes", "succeeded");
        assertThat(Cluster.core("configmaps/last-push").at("/data/commit").asText())
                .isEqualTo("6113728f");
        patiently()
                .untilAsserted(
                        () -> assertThat(trace("fails").path("deliveries").findValuesAsText("reason"))
                                .containsExactlyInAnyOrder("WorkflowFailed", "PipelineRunTimeout"));
        assertThat(trace("fails").toString()).contains("child-failed");
        assertThat(trace("hostile").path("deliveries").findValuesAsText("reason"))
                .containsExactly("UnsafeEventData", "UnsafeEventData");
        assertThat(kubectl("get workflows,pipelineruns -o name").lines()).hasSize(4);
    }

    @Test
    void applyPatchAndDeleteEndAtOnceOrWaitForTheirObject() throws Exception {
        String done =
                ", waitFor: Completion, succeededWhen: \"object.data.state == 'done'\", failedWhen: \"object.data.state == 'bad'\"";
        String state = ", data: {state: '${payload.head_commit.message}'}";
        keep(
                hook.secret("one"),
                hook.collector("one"),
                rights("''", "configmaps").replace("verbs: [create,", "verbs: [create, patch,"),
                changing("patch", "Patch", ", data: {spare: '${null}', commit: '${payload.after}'}"),
                changing("delete", "Delete", ""),
                changing("apply-waits", "Apply" + done, state),
                changing("patch-waits", "Patch" + done, state),
                changing("delete-waits", "Delete, waitFor: Completion", ""));
        awaitProgrammed(
                "hermescollectors/pushes",
                "hermesroutes/patch",
                "hermesroutes/delete",
                "hermesroutes/apply-waits",
                "hermesroutes/patch-waits",
                "hermesroutes/delete-waits");

        push("patch.absent", "");
        awaitStatus("patch.absent", "dead");
        assertThat(trace("patch.absent").at("/deliveries/0/reason").asText()).isEqualTo("NotFound");

        push("apply-waits", "going");
        assertThat(running("apply-waits", "change")).isEqualTo("last-push");
        patchLastPush("{'data':{'state':'done','spare':'x'}}");
        awaitStatus("apply-waits", "succeeded");

        push("patch", "");
        awaitStatus("patch", "succeeded");
        assertThat(Cluster.core("configmaps/last-push").path("data"))
                .hasToString("{\"commit\":\"6113728f\",\"state\":\"done\"}");

        push("patch-waits.fails", "going");
        running("patch-waits.fails", "change");
        patchLastPush("{'data':{'state':'bad'}}");
        awaitStatus("patch-waits.fails", "dead");
        assertThat(trace("patch-waits.fails").at("/deliveries/0/reason").asText())
                .isEqualTo("ConfigMapFailed");

        push("patch-waits.cancelled", "left");
        running("patch-waits.cancelled", "change");
        admin.call("/cancellations", "{\"filter\": {\"id\": \"" + id("patch-waits.cancelled") + "\"}}");
        awaitStatus("patch-waits.cancelled", "cancelled");
        push("patch-waits", "done");
        awaitStatus("patch-waits", "succeeded"); // So the cancellation has left the object.

        patchLastPush("{'metadata':{'finalizers':['example.com/held']}}");
        try {
            push("delete-waits", "");
            patiently()
                    .until(() -> trace("delete-waits")
                            .at("/deliveries/0/run/state")
                            .asText()
                            .equals("Terminating"));
        } finally {
            patchLastPush("{'metadata':{'finalizers':null}}");
        }
        // It has a successor at once, as a StatefulSet's pod has.
        patiently().ignoreExceptions().untilAsserted(() -> kubectl("create configmap last-push"));
        awaitStatus("delete-waits", "succeeded");

        push("delete", "");
        awaitStatus("delete", "succeeded");
        patiently()
                .until(() ->
                        kubectl("get configmap last-push --ignore-not-found").isBlank());
        push("delete.absent", "");
        awaitStatus("delete.absent", "succeeded");
    }

    /** An executor and a route that change one ConfigMap, for the repositories of this name before a dot. */
    private static String changing(String name, String operation, String fields) {
        return Hook.resource(
                        "Executor",
                        name,
                        "{kubernetes: {serviceAccountName: builder, operation: " + operation
                                + "}, timeout: 5m, retry: {maxRetries: 0}}")
                + "\n---\n"
                + Hook.resource("Route", name, """
                {match: {collectors: [pushes], expression: "payload.repository.name.split('.')[0] == '%s'"}, actions: [
                  {name: change, executorRef: {name: %s}, body: {json: {apiVersion: v1, kind: ConfigMap, metadata: {name: last-push}%s}}}]}""".formatted(name, name, fields));
    }

    private static void patchLastPush(String patch) {
        kubectl("patch configmap last-push --type=merge -p " + patch.replace('\'', '"'));
    }

    /** The project's own, from the folder that HERMES_WORKFLOW_CRDS names, or else one that has its names and no schema. */
    private static String definition(String kind, String group, String version, String subresources)
            throws IOException {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        String folder = System.getenv("HERMES_WORKFLOW_CRDS");
        return folder != null
                ? Files.readString(Path.of(folder, plural + ".yaml"))
                : """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %s.%s}
                spec:
                  group: %s
                  scope: Namespaced
                  names: {kind: %s, plural: %s}
                  versions:
                    - {name: %s, served: true, storage: true, subresources: %s, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """.formatted(plural, group, group, kind, plural, version, subresources);
    }

    private static void writeStatus(String object, String status) {
        kubectl("patch " + object + " --type=merge -p {\"status\":" + status.replace('\'', '"') + "}");
    }

    private String running(String name, String action) {
        return patiently()
                .until(
                        () -> trace(name)
                                .path("deliveries")
                                .valueStream()
                                .filter(delivery ->
                                        delivery.path("action").asText().equals(action))
                                .map(delivery -> delivery.at("/run/name").asText())
                                .collect(Collectors.joining()),
                        found -> !found.isEmpty());
    }

    /** Its script can fail or hang, and it leaves three repositories to {@link #elsewhere}. */
    private String example() throws IOException {
        String example = Files.readString(Project.root().resolve("examples/push-to-job/hermes.yaml"))
                .replace("github-example", Hook.SECRET_MARK + "one")
                .replace("http://deploy.example", hook.target().url())
                .replace("delays: [1m]}", "delays: [1s]}\n  circuitBreaker: {probeInterval: 1s}")
                .replace("busybox:1.37", "hermes:e2e")
                .replace(
                        "restartPolicy: Never",
                        "restartPolicy: Never\n                terminationGracePeriodSeconds: 1")
                .replace("# Your build goes here.", BUILD);
        String route = example.substring(example.lastIndexOf("---"));
        return example.replace("expression: ", "expression: payload.repository.name in ['good', 'fail', 'hang'] && ")
                + route.replace("build-on-push", "slow")
                        .replace("expression: ", "expression: payload.repository.name == 'slow' && ")
                        .replace(
                                "executorRef: {name: builds}",
                                "executorRef: {name: builds}\n      timeout: 3s\n      retry: {maxRetries: 0}");
    }

    private static String elsewhere() {
        return String.join(
                "\n---\n",
                builder("elsewhere", "timeout: 1m, circuitBreaker: {enabled: false}"),
                Hook.resource("Route", "elsewhere", """
                {match: {collectors: [pushes], expression: "payload.repository.name in ['away', 'invalid']"}, actions: [
                  {name: away, when: "payload.repository.name == 'away'", executorRef: {name: elsewhere},
                   body: {json: {apiVersion: batch/v1, kind: Job, metadata: {namespace: %s}}}},
                  {name: invalid, when: "payload.repository.name == 'invalid'", executorRef: {name: elsewhere},
                   body: {json: {apiVersion: batch/v1, kind: Job}}}]}""".formatted(Cluster.SYSTEM)));
    }

    static String builder(String name, String more) {
        return Hook.resource(
                "Executor", name, "{kubernetes: {serviceAccountName: builder, waitFor: Completion}, " + more + "}");
    }

    /** The example's account and consent, for these kinds. */
    static String rights(String groups, String resources) throws IOException {
        return Files.readString(Project.root().resolve("examples/push-to-job/rights.yaml"))
                .replace("[batch], resources: [jobs]", "[" + groups + "], resources: [" + resources + "]");
    }

    private void keep(String... documents) {
        applied.addAll(List.of(documents));
        apply(documents);
    }

    private static void awaitProgrammed(String... names) {
        kubectl("wait --for=condition=Programmed --timeout=180s " + String.join(" ", names));
    }

    private String id(String name) {
        return name + "-" + run;
    }

    private void push(String name, String message) throws Exception {
        byte[] body = Endpoints.JSON.writeValueAsBytes(Map.of(
                "ref",
                "refs/heads/main",
                "after",
                "6113728f",
                "repository",
                Map.of("name", name, "full_name", "example/" + name),
                "head_commit",
                Map.of("message", message)));
        patiently()
                .untilAsserted(() -> assertThat(Hook.send(hook.uri(), Hook.headers(id(name), "push", body, "one"), body)
                                .statusCode())
                        .isEqualTo(200));
    }

    private void awaitStatus(String name, String status) {
        patiently()
                .untilAsserted(() -> assertThat(trace(name).path("status").asText())
                        .as("%s", trace(name))
                        .isEqualTo(status));
    }

    private List<String> jobsOf(String name) {
        return Cluster.json("/apis/batch/v1/namespaces/" + NAMESPACE + "/jobs?labelSelector=hermes.io/event="
                        + trace(name).path("ref").asText())
                .path("items")
                .valueStream()
                .map(job -> job.at("/metadata/name").asText())
                .toList();
    }

    private List<String> releases() {
        return hook.target().requests().stream()
                .filter(request -> request.uri().getPath().equals("/releases"))
                .map(Target.Request::text)
                .toList();
    }

    /** As the console reads it. */
    private JsonNode trace(String name) {
        return admin.call("/events/" + id(name), null);
    }
}
