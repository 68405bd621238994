package io.hermes.connectors.kubernetes.execute;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Run;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.TestRuntime.Store;
import io.hermes.runtime.deliver.ManualChanges;
import io.hermes.runtime.store.Runs;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runtimes that start Jobs on a mock API server. */
class KubernetesTargetTest {
    private static final String CREATE = "POST /apis/batch/v1/namespaces/shop/jobs";
    private static final String REDACTING =
            Yaml.collector("in", "webhook: {verify: {type: None}}, redact: [$.payload.card]");
    private static final String JOB = """
            {apiVersion: batch/v1, kind: Job, metadata: {generateName: 'build-${payload.id}-'},
             spec: {template: {spec: {containers: [{name: main, env: [{name: ID, value: '${payload.id}'}]}]}}}}""";

    private final Target target = new Target();
    private final ManualClock clock = new ManualClock();
    private final List<TestRuntime> pods = new ArrayList<>();
    private MockCluster cluster;
    private TestRuntime hermes;

    @TempDir
    Path folder;

    @BeforeEach
    void startCluster() throws IOException {
        cluster = new MockCluster();
        System.setProperty("kubeconfig", cluster.kubeconfig(folder).toString());
    }

    @AfterEach
    void stop() throws IOException {
        pods.forEach(TestRuntime::close);
        System.clearProperty("kubeconfig");
        cluster.close();
        target.close();
    }

    @ParameterizedTest
    @EnumSource
    void theChainGoesOnOnceTheJobHasSucceededAndReadsItsName(Store store) {
        hermes = pod().on(store).start(builds("") + chain(""));

        String job = started("a");

        assertThat(job).matches("build-a-[a-z2-7]{12}");
        assertThat(cluster.jobs().get(0).getMetadata().getLabels())
                .containsEntry("hermes.io/event", ref("a").toString());
        assertThat(trace("a").path("why").asText()).contains("waits for the Job " + job + ", which is Pending");
        assertThat(trace("a").at("/deliveries/0/state").asText())
                .as("it holds no lease")
                .isEqualTo("scheduled");
        assertThat(target.requests()).isEmpty();
        eventually().until(() -> hermes.get("/metrics").body().contains("hermes_runs{executor=\"builds\"} 1"));
        eventually().until(() -> cluster.requests.stream().anyMatch(request -> request.contains("watch=true")));

        cluster.succeed(job);

        // Without the watch, the next look would come after 30 s.
        eventually().atMost(Duration.ofSeconds(15)).until(() -> hermes.count("succeeded") == 1);
        assertThat(target.requests().get(0).text()).isEqualTo(job + " Complete");
        assertThat(cluster.created).containsExactly(job);
        assertThat(cluster.jobs()).as("a finished Job stays").hasSize(1);
        assertThat(openRuns()).isEmpty();
    }

    @Test
    void aNewerEventDeletesTheJobThatItSupersedes() {
        hermes = pod().start(builds("")
                + chain("").replace("actions:", "cancelOn: {key: main, eventTypes: ['*']}, actions:"));
        started("old");

        String job = started("new");

        eventually().until(cluster::unfinished, List.of(job)::equals);
        assertThat(trace("old").path("why").asText()).contains("cancelled by the event new");
        assertThat(trace("new").path("status").asText()).isEqualTo("pending");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedJobIsRetriedAsANewOneThenDeadThenReplayed(Store store) {
        hermes = pod().on(store).start(builds("retry: {delays: [1s]}") + chain(""));
        cluster.fail(started("a"));
        String second = awaitJob(2);
        failPodOf(second, "compiling\nerror: no such file\n");
        cluster.fail(second);

        hermes.awaitCount("dead", 1);
        JsonNode attempts = trace("a").path("attempts");
        assertThat(attempts.findValuesAsText("outcome")).containsExactly("retry", "failed");
        assertThat(attempts.at("/1/reason").asText()).isEqualTo("BackoffLimitExceeded");
        assertThat(attempts.at("/1/message").asText())
                .startsWith("the Job " + second + " failed: Job has reached the specified backoff limit.")
                .endsWith("exited with 3. The end of its log:\ncompiling\nerror: no such file");

        hermes.hermes().manualChanges().replay(List.of(ref("a")), DeliveryFilter.UNFINISHED);
        cluster.succeed(awaitJob(3));
        hermes.awaitCount("succeeded", 1);
        assertThat(jobsMade()).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void twoPodsMakeOneJobForEachEventAndKeepToConcurrencyAndOrderThoughAnswersAreLost() {
        String database = Postgres.shared().newDatabase();
        String yaml = builds("concurrency: 3") + chain("ordering: {key: '${payload.key}'},");
        hermes = pod().on(database).start(yaml);
        TestRuntime other = pod().on(database).start(yaml);
        for (int i = 0; i < 30; i++) {
            (i % 2 == 0 ? hermes : other)
                    .post("/hooks/in", "{\"id\": \"k%d-%02d\", \"key\": %d}".formatted(i % 5, i, i % 5));
        }
        eventually().until(() -> cluster.unfinished().size() == 3);

        asTimePasses(() -> {
            cluster.link.loseAnswer(answer -> answer.contains("\"kind\":\"Job\"") && answer.contains(" 201 "));
            List<String> running = cluster.unfinished();
            assertThat(running)
                    .extracting(name -> name.substring(0, "build-k0".length()))
                    .doesNotHaveDuplicates();
            running.forEach(cluster::succeed);
            return hermes.count("succeeded") == 30;
        });

        assertThat(cluster.created).hasSize(30);
        assertThat(cluster.count(CREATE)).as("some were sent again").isGreaterThan(30);
        assertThat(cluster.mostUnfinished).isEqualTo(3);
        for (int key = 0; key < 5; key++) {
            String prefix = "build-k" + key;
            assertThat(cluster.created.stream()
                            .filter(name -> name.startsWith(prefix))
                            .toList())
                    .isSorted();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "erase"})
    void givingUpDeletesTheJobAlsoAfterARestartAndOnlyThenLetsTheNextOfItsKeyStart(String how) {
        String yaml = builds("") + chain("ordering: {key: same},");
        hermes = pod().start(yaml);
        String first = started("a");
        send("b");
        cluster.refuse("DELETE", 503, "away");

        ManualChanges changes = hermes.hermes().manualChanges();
        var unused = how.equals("erase")
                ? changes.erase(List.of(ref("a")), "me")
                : changes.cancel(List.of(ref("a")), DeliveryFilter.UNFINISHED, "me");
        asTimePasses(() -> cluster.count("DELETE") > 1);
        hermes.close();
        assertThat(cluster.created).containsExactly(first);
        cluster.heal();
        hermes.start(yaml);

        String next = awaitJob(2);
        assertThat(cluster.unfinished()).containsExactly(next);
        assertThat(cluster.mostUnfinished).isEqualTo(1);
        assertThat(openRuns()).extracting(run -> run.target().name()).containsExactly(next);
    }

    @Test
    void aTimeoutDeletesTheJobBeforeItsRetryAndExpiryEndsTheDelivery() {
        hermes = pod().start(builds("retry: {delays: [1s, 1s]}") + route("", ", expireAfter: 45m"));
        started("a");

        clock.advance(Duration.ofMinutes(30));
        String second = awaitJob(2);
        assertThat(cluster.unfinished()).containsExactly(second);
        awaitRun("a");
        clock.advance(Duration.ofMinutes(15));

        hermes.awaitCount("dead", 1);
        eventually().until(() -> cluster.jobs().isEmpty() && openRuns().isEmpty());
        assertThat(cluster.mostUnfinished).isEqualTo(1);
        assertThat(trace("a").path("attempts").findValuesAsText("reason")).containsExactly("Timeout", "Expired");
    }

    @Test
    void aJobThatEndedInTimeHasSucceededHoweverLateThatIsSeen() {
        hermes = pod().start(builds("") + route("", ""));
        String job = started("a");
        hermes.close();
        cluster.succeed(job);
        clock.advance(Duration.ofHours(3));
        cluster.refuse("GET /apis/batch/v1/namespaces/shop/jobs/", 503, "away");
        cluster.requests.clear();

        hermes.start(builds("") + route("", ""));
        eventually().until(() -> cluster.count("GET /apis/batch/v1/namespaces/shop/jobs/") > 1);
        cluster.heal();

        hermes.awaitCount("succeeded", 1);
        assertThat(cluster.count(CREATE)).isZero();
    }

    @Test
    void jobsThatFailAreDeadLettersAndNoFaultOfTheTarget() {
        hermes = pod().start(builds("retry: {maxRetries: 0}") + route("", ""));
        cluster.refuse(CREATE, 503, "away");
        send("a");
        asTimePasses(() -> trace("a").path("attempts").size() > 2 && !troubles().isEmpty());
        cluster.heal();

        String job = awaitJob(1);
        asTimePasses(() -> troubles().isEmpty());
        assertThat(cluster.unfinished()).as("its start has ended the outage").containsExactly(job);
        cluster.fail(job);
        for (int made = 2; made <= 3; made++) {
            send("next" + made);
            cluster.fail(awaitJob(made));
        }
        hermes.awaitCount("dead", 3);

        asTimePasses(() -> hermes.api("/health").toString().contains("3 dead letters"));
        assertThat(troubles()).containsExactly("DeadLetters");
    }

    private List<String> troubles() {
        return hermes.api("/health").path("troubles").findValuesAsText("reason");
    }

    @Test
    void aJobThatSomeoneDeletesIsAFailedAttempt() {
        hermes = pod().start(builds("retry: {maxRetries: 0}") + route("", ""));

        cluster.client.batch().v1().jobs().withName(started("a")).delete();

        hermes.awaitCount("dead", 1);
        assertThat(trace("a").at("/attempts/0/reason").asText()).isEqualTo("Deleted");
    }

    @Test
    void aJobRunsOnWhenItsExecutorIsDeletedAndItsRouteIsRenamed() {
        hermes = pod().start(builds("") + route("", ""));
        String first = started("a");
        String second = started("b");
        hermes.hermes().manualChanges().replay(List.of(ref("a")), DeliveryFilter.UNFINISHED);
        hermes.apply(builds("concurrency: 7") + route("", "").replace("name: all", "name: renamed"));
        assertThat(hermes.hermes()
                        .manualChanges()
                        .reroute(List.of(ref("a")), false)
                        .changed())
                .isEqualTo(1);
        hermes.close();
        clock.advance(Duration.ofSeconds(1)); // Revisions follow the clock.
        hermes.start(Yaml.OPEN_COLLECTOR + route("", "").replace("name: all", "name: renamed"));

        cluster.succeed(first);
        hermes.awaitCount("succeeded", 1);
        assertThat(cluster.unfinished()).containsExactly(second);
        hermes.hermes().manualChanges().cancel(List.of(ref("b")), DeliveryFilter.UNFINISHED, "me");

        eventually().until(() -> cluster.unfinished().isEmpty());
        assertThat(cluster.created).containsExactly(first, second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            403 | QuotaExceeded  | jobs.batch "hush" is forbidden: exceeded quota: few, requested: count/jobs.batch=1
            403 | RightMissing   | jobs.batch is forbidden: User "u" cannot create resource "jobs" in API group "batch" in the namespace "shop"
            429 | ApiUnreachable | hush
            503 | ApiUnreachable | hush
            500 | ApiUnreachable | Internal error occurred: failed calling webhook "hush"
            0   | ApiUnreachable | none
            """)
    void whatIsNotTheEventsFaultIsWaitedOutWithoutARetry(int code, String reason, String message) {
        hermes = pod().start(builds("retry: {maxRetries: 0}") + route("", ""));
        if (code == 0) {
            cluster.link.pointAt(Ports.free());
            cluster.link.cut();
        } else {
            cluster.refuse(CREATE, code, message);
        }

        send("a");
        asTimePasses(() -> trace("a").path("attempts").size() > 3);
        Trouble trouble =
                hermes.hermes().dispatcher().lanes().get("builds").trouble().orElseThrow();
        assertThat(trouble.reason()).isEqualTo(reason);
        assertThat(trouble.message()).doesNotContain("hush");
        cluster.heal();
        cluster.link.pointAt(cluster.port());

        cluster.succeed(awaitJob(1));
        hermes.awaitCount("succeeded", 1);
        assertThat(cluster.created).hasSize(1);
    }

    @Test
    void anInvalidObjectIsFinalAndTakesNoPlace() {
        hermes = pod().start(builds("concurrency: 1") + route("", ""));
        cluster.refuse(CREATE, 422, "Job.batch \"x\" is invalid: spec.template.spec.restartPolicy: Required value");

        send("a");
        send("b");

        hermes.awaitCount("dead", 2);
        assertThat(trace("a").at("/attempts/0/message").asText()).contains("restartPolicy: Required value");
        assertThat(openRuns()).isEmpty();
    }

    @Test
    void nothingIsStartedThatCouldNotBeDeleted() {
        cluster.deniedVerb = "delete";
        hermes = pod().start(builds("") + route("", ""));

        send("a");

        eventually().until(() -> trace("a").at("/attempts/0/message").asText().contains("may not delete jobs in shop"));
        assertThat(cluster.count(CREATE)).isZero();
    }

    @Test
    void aViewerSeesNeitherTheNameNorTheLogOfARedactedEvent() {
        String yaml = builds("retry: {maxRetries: 0}").replace(Yaml.OPEN_COLLECTOR, REDACTING)
                + route("", "").replace("payload.id", "payload.card");
        hermes = pod().start(yaml);
        String path = "/events/"
                + Endpoints.json(hermes.post("/hooks/in", "{\"card\": \"hush\"}"))
                        .path("id")
                        .asText();
        String job = awaitJob(1);
        eventually()
                .until(() -> hermes.api(path)
                        .path("why")
                        .asText()
                        .contains("hermes.io/run=" + job.substring("build-hush-".length())));
        assertThat(hermes.api(path).toString()).doesNotContain("hush");

        failPodOf(job, "the card hush is refused");
        cluster.fail(job);

        hermes.awaitCount("dead", 1);
        assertThat(hermes.api(path).toString()).contains("BackoffLimitExceeded").doesNotContain("hush");
        assertThat(hermes.api(path + "/reveal", "{}").toString()).contains(job, "the card hush is refused");
    }

    @Test
    void anAcceptedCreateFindsItsObjectAgainAndIsRefusedAnothersName() {
        hermes = pod().start(sending(
                "Create", "{apiVersion: v1, kind: ConfigMap, metadata: {name: fixed}, data: {num: '${payload.n}'}}"));
        cluster.link.loseAnswer(answer -> answer.contains("\"kind\":\"ConfigMap\"") && answer.contains(" 201 "));

        hermes.post("/hooks/in", "{\"id\": \"a\", \"n\": 590518626939830271}");
        hermes.awaitCount("succeeded", 1);
        hermes.post("/hooks/in", "{\"id\": \"b\", \"n\": 2}");

        hermes.awaitCount("dead", 1);
        assertThat(trace("b").at("/attempts/0/reason").asText()).isEqualTo("AlreadyExists");
        assertThat(cluster.count("POST /api/v1/namespaces/shop/configmaps")).isEqualTo(3);
        assertThat(cluster.client.configMaps().withName("fixed").get().getData())
                .containsEntry("num", "590518626939830271");
    }

    @Test
    void aPatchAndADeleteReachOnlyTheNamedObject() {
        String object =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: '${payload.name}'}, data: {seen: '${payload.id}'}}";
        cluster.client
                .resource("{apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {kept: 'yes'}}"
                        .replace("{apiVersion", "---\n{apiVersion"))
                .create();
        hermes = pod().start(sending("Patch", object));
        hermes.post("/hooks/in", "{\"id\": \"a\", \"name\": \"one\"}");
        hermes.awaitCount("succeeded", 1);
        assertThat(cluster.client.configMaps().withName("one").get().getData())
                .isEqualTo(Map.of("kept", "yes", "seen", "a"));

        hermes.apply(sending("Delete", object));
        List<String> names = List.of("", "../secrets/db", "one?labelSelector=", "one", "one");
        for (int i = 0; i < names.size(); i++) {
            hermes.post("/hooks/in", "{\"id\": \"d" + i + "\", \"name\": \"" + names.get(i) + "\"}");
        }

        hermes.awaitCount("dead", 3);
        hermes.awaitCount("succeeded", 3);
        assertThat(cluster.count("DELETE"))
                .isEqualTo(2)
                .isEqualTo(cluster.count("DELETE /api/v1/namespaces/shop/configmaps/one "));
    }

    @Test
    void aDeleteIsCompleteThoughAnotherObjectHasTakenTheName() {
        cluster.client
                .resource("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}")
                .create();
        cluster.refuse("DELETE", 200, "the object stays, as if it had been made anew at once");
        hermes = pod().start(waiting("Delete", "", "{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}"));

        send("a");

        asTimePasses(() -> hermes.count("succeeded") == 1);
        assertThat(cluster.count("DELETE")).isEqualTo(1);
    }

    @Test
    void aPatchFromARedactedEventMarksItsObjectAndTheTraceNamesNoLabel() {
        cluster.client
                .resource("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}")
                .create();
        hermes = pod().start(waiting(
                        "Patch",
                        ", succeededWhen: has(object.status)",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}")
                .replace(Yaml.OPEN_COLLECTOR, REDACTING));

        hermes.post("/hooks/in", "{\"card\": \"hush\"}", "Idempotency-Key", "a");

        awaitRun("a");
        assertThat(trace("a").path("why").asText()).contains("waits for the ConfigMap [redacted], which is");
        assertThat(cluster.client
                        .configMaps()
                        .withName("one")
                        .get()
                        .getMetadata()
                        .getAnnotations())
                .isEqualTo(Map.of("hermes.io/redacted", "true"));
    }

    @Test
    void aJobAndItsPodsSayThatTheyHoldHiddenFieldsAndHowFarTheirEventHasCome() {
        hermes = pod().start(builds("").replace(Yaml.OPEN_COLLECTOR, REDACTING) + route("", ""));

        hermes.post("/hooks/in", "{\"id\": \"a\", \"card\": \"hush\"}", "Hermes-Hops", "3");

        awaitJob(1);
        Job job = cluster.jobs().get(0);
        Map<String, String> marks = Map.of(
                "hermes.io/redacted",
                "true",
                "hermes.io/hops",
                "4",
                "hermes.io/made-from",
                job.getMetadata().getLabels().get("hermes.io/event"));
        assertThat(job.getMetadata().getAnnotations()).containsAllEntriesOf(marks);
        assertThat(job.getSpec().getTemplate().getMetadata().getAnnotations()).isEqualTo(marks);
    }

    private static String waiting(String operation, String more, String object) {
        return sending(operation + ", waitFor: Completion" + more, object);
    }

    private TestRuntime pod() {
        pods.add(new TestRuntime(folder.resolve("pod" + pods.size())).clock(clock));
        return pods.get(pods.size() - 1);
    }

    private String builds(String more) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.http("notice", target, "")
                + Yaml.executor(
                        "builds", "kubernetes: {serviceAccountName: ci, waitFor: Completion}, timeout: 30m, " + more);
    }

    private static String sending(String operation, String object) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.executor("builds", "kubernetes: {serviceAccountName: ci, operation: " + operation + "}")
                + route("", "").replace(JOB, object);
    }

    private static String route(String more, String afterBody) {
        return Yaml.route(
                "all",
                "match: {collectors: [in]}, " + more
                        + " actions: [{name: build, executorRef: {name: builds}, body: {json: " + JOB + "}" + afterBody
                        + "}]");
    }

    private static String chain(String more) {
        return route(
                more,
                "}, {name: tell, executorRef: {name: notice}, body: {text: '${steps.build.output.name} ${steps.build.output.status.conditions[0].type}'}");
    }

    private void send(String id) {
        assertThat(hermes.post("/hooks/in", "{\"id\": \"" + id + "\"}").statusCode())
                .isEqualTo(200);
    }

    /** Sends an event, and gives the name of the Job that it then waits for. */
    private String started(String id) {
        send(id);
        return awaitRun(id);
    }

    private String awaitRun(String id) {
        return eventually().until(() -> trace(id).at("/deliveries/0/run/name").asText(), name -> !name.isEmpty());
    }

    private String awaitJob(int number) {
        asTimePasses(() -> jobsMade().size() >= number);
        return jobsMade().get(number - 1);
    }

    private List<String> jobsMade() {
        return cluster.created.stream()
                .filter(name -> name.startsWith("build-"))
                .toList();
    }

    private void asTimePasses(Callable<Boolean> done) {
        eventually().pollInterval(Duration.ofMillis(50)).until(() -> {
            clock.advance(Duration.ofMillis(250));
            return done.call();
        });
    }

    private void failPodOf(String job, String log) {
        cluster.log = log;
        cluster.client.resource("""
                apiVersion: v1
                kind: Pod
                metadata: {name: pod, labels: {job-name: %s}}
                status: {containerStatuses: [{name: main, state: {terminated: {exitCode: 3, reason: Error}}}]}
                """.formatted(job)).create();
    }

    private JsonNode trace(String id) {
        return hermes.api("/events/" + id);
    }

    private UUID ref(String id) {
        return UUID.fromString(trace(id).path("ref").asText());
    }

    private List<Run> openRuns() {
        return new Runs(hermes.hermes().database(), clock).open();
    }
}
