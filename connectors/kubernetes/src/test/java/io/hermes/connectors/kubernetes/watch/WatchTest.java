package io.hermes.connectors.kubernetes.watch;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.event.Json;
import io.hermes.runtime.StoredBytes;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.TestRuntime.Store;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole runtimes that watch an API server, and send what they see to a target in the order of each object. */
class WatchTest {
    private static final String CONFIG_MAPS = "watch: {apiVersion: v1, kind: ConfigMap}";
    private static final String RISES = CONFIG_MAPS + ", when: 'object.data.num > old.?data.?num.orValue(0)'";

    private final Target target = new Target();
    private final List<TestRuntime> pods = new ArrayList<>();
    private ObjectServer cluster;
    private String hidden = "";

    @TempDir
    Path folder;

    @BeforeEach
    void startCluster() throws IOException {
        cluster = new ObjectServer();
        System.setProperty("kubeconfig", cluster.kubeconfig(folder).toString());
    }

    @AfterEach
    void stop() {
        pods.forEach(TestRuntime::close);
        System.clearProperty("kubeconfig");
        cluster.close();
        target.close();
    }

    @ParameterizedTest
    @EnumSource
    void eachChangeIsOneEventAcrossACutAndAnExpiry(Store store) {
        IntStream.range(0, 40).forEach(i -> cluster.put("before" + i, "{'data': {'num': 7}}"));
        watching(pod().on(store), CONFIG_MAPS);

        cluster.put("a", "{'data': {'num': 1}}");
        cluster.put("a", "{'data': {'num': 2}}");
        cluster.put("b", "{'data': {'num': 1}}");
        target.await(3);
        cluster.cut();
        cluster.delete("b");
        cluster.put("c", "{'data': {'num': 1}}");
        target.await(5);
        cluster.unseen(() -> {
            cluster.put("a", "{'data': {'num': 3}}");
            cluster.put("a", "{'data': {'num': 4}}");
            cluster.delete("c");
            cluster.put("c", "{'data': {'num': 5}}");
            IntStream.range(0, 20).forEach(i -> cluster.delete("before" + i));
        });
        target.await(28);
        cluster.delete("a");

        assertThat(received(29)).hasSize(29).doesNotHaveDuplicates();
        assertThat(of("a")).containsExactly("added a 1", "modified a 2", "modified a 4", "deleted a 4");
        assertThat(of("b")).containsExactly("added b 1", "deleted b 1");
        assertThat(of("c")).containsExactly("added c 1", "deleted c 1", "added c 5");
        assertThat(of("before19")).containsExactly("deleted before19 7");
    }

    @Test
    void onePodWatchesAndTheNextKnowsWhatItSaw() {
        String database = Postgres.shared().newDatabase();
        TestRuntime first = watching(pod().on(database), RISES);
        TestRuntime second = pod().on(database).start(manifests(RISES));
        cluster.put("a", "{'data': {'num': 5}}");
        cluster.put("a", "{'data': {'num': 3}}");
        cluster.put("b", "{'data': {'num': 1}}");
        second.awaitCount("succeeded", 2);
        assertThat(cluster.watches()).isEqualTo(1);

        first.close();
        cluster.put("a", "{'data': {'num': 2}}");
        cluster.put("a", "{'data': {'num': 4}}");

        assertThat(received(3)).containsExactlyInAnyOrder("added a 5", "added b 1", "modified a 4");
    }

    @Test
    void anObjectThatWasMadeFromARedactedEventIsHiddenWholeAndStillDelivered() {
        TestRuntime pod = watching(pod(), CONFIG_MAPS);

        cluster.put("a", "{'metadata': {'annotations': {'hermes.io/redacted': 'true'}}, 'data': {'num': 'hush'}}");
        cluster.put("b", "{'data': {'num': 'plain'}}");

        assertThat(received(2)).containsExactlyInAnyOrder("added a hush", "added b plain");
        JsonNode listed = pod.api("/events?collector=watch");
        String shown = listed
                + listed.path("items")
                        .valueStream()
                        .map(event -> pod.api("/events/" + event.path("ref").asText()))
                        .toList()
                        .toString();
        assertThat(shown).contains("plain", "[redacted]").doesNotContain("hush");
    }

    @Test
    void aLoopThroughTheClusterEndsAtTheLimitOfHops() {
        TestRuntime pod = watching(pod(), CONFIG_MAPS);

        cluster.put("last", "{'metadata': {'annotations': {'hermes.io/hops': '16'}}, 'data': {'num': 1}}");
        cluster.put("over", "{'metadata': {'annotations': {'hermes.io/hops': '17'}}, 'data': {'num': 1}}");

        pod.awaitCount("undecodable", 1);
        assertThat(received(1)).containsExactly("added last 1");
    }

    @Test
    void objectsThatAreOlderThanTheWatchAreReportedOnRequest() {
        cluster.put("old", "{'data': {'num': 1}}");

        watching(pod(), CONFIG_MAPS + ", existing: Report");

        assertThat(received(1)).containsExactly("added old 1");
    }

    @Test
    void aRefusalShowsInStatusAndWhatWasMadeMeanwhileIsReported() {
        cluster.refuse("User \"me\" cannot list resource \"configmaps\" in API group \"\" in the namespace \"shop\"");
        TestRuntime pod = pod().start(manifests(CONFIG_MAPS));
        eventually()
                .until(() -> pod.api("/health").toString(), said -> said.contains("may not list configmaps in shop"));

        cluster.put("old", "{'data': {'num': 1}}");
        cluster.put("new", "{'metadata': {'creationTimestamp': '2999-01-01T00:00:00Z'}, 'data': {'num': 1}}");
        cluster.refuse(null);

        assertThat(received(1)).containsExactly("added new 1");
        eventually().until(() -> pod.api("/health").toString(), said -> !said.contains("may not"));
    }

    @Test
    void anEditOfTheSelectorReportsNoDeletionForWhatFallsOutOfIt() throws SQLException {
        cluster.put("other", "{'data': {'num': 1}}");
        TestRuntime pod = watching(pod(), CONFIG_MAPS);
        pod.close();
        cluster.delete("other");

        watching(pod, "watch: {apiVersion: v1, kind: ConfigMap, labelSelector: team=shop}");
        cluster.put("a", "{'data': {'num': 1}}");

        assertThat(received(1)).containsExactly("added a 1");
        assertThat(stored(pod)).doesNotContain("\"other\"");
    }

    @Test
    void aChangeOnWhichWhenFailsIsKeptWithoutAValueAndCanBeSent() {
        TestRuntime pod = watching(pod(), CONFIG_MAPS + ", when: 'int(old.?data.?num.orValue(0)) > 0'");
        cluster.put("a", "{'data': {'num': 'hush'}}");
        cluster.put("a", "{'data': {'num': 2}}");
        pod.awaitCount("undecodable", 1);
        assertThat(pod.api("/events/uid0-2").toString())
                .contains("when: int(old")
                .doesNotContain("hush");

        pod.api("/replays", "{\"reroute\": true, \"filter\": {\"status\": \"undecodable\"}}");

        assertThat(received(1)).containsExactly("modified a 2");
    }

    @Test
    void nothingOfASecretsDataIsStoredOrSent() throws SQLException {
        String secret = """
                {'type': 'Opaque', 'data': {'key': 'hush'}, 'metadata': {'labels': {'team': 'shop'}, 'annotations': {
                  'kubectl.kubernetes.io/last-applied-configuration': 'hush', 'kapp.k14s.io/original': 'hush'}}}""";
        cluster.put("listed", secret);
        TestRuntime pod = watching(pod(), "watch: {apiVersion: v1, kind: Secret}");
        cluster.put("watched", secret);
        cluster.put("listed", secret);
        cluster.delete("watched");

        assertThat(target.await(3))
                .allSatisfy(request ->
                        assertThat(request.text()).contains("Opaque", "team").doesNotContain("hush"));
        assertThat(stored(pod)).contains("Opaque").doesNotContain("hush");
    }

    @ParameterizedTest
    @EnumSource
    void erasingAnEventErasesWhatIsRememberedOfItsObject(Store store) throws SQLException {
        TestRuntime pod = watching(pod().on(store), CONFIG_MAPS + ", when: 'event_type != \"configmap.modified\"'");
        cluster.put("a", "{'data': {'num': 1, 'name': 'Ada'}}");
        cluster.put("a", "{'data': {'num': 2, 'name': 'Ada'}}");
        cluster.put("b", "{'data': {'num': 1, 'name': 'Bob'}}");
        pod.awaitCount("succeeded", 2);

        pod.api("/erasures", "{\"filter\": {\"key\": \"shop/a\"}}");
        eventually().until(() -> !stored(pod).contains("Ada"));
        cluster.unseen(() -> {
            cluster.delete("a");
            cluster.delete("b");
        });

        assertThat(received(4)).contains("deleted a ", "deleted b 1");
        assertThat(stored(pod)).contains("Bob").doesNotContain("Ada");
    }

    @ParameterizedTest
    @EnumSource
    void erasingAnEventErasesWhatAWatchStoresOfItsObjectBeforeAndAfter(Store store) throws SQLException {
        TestRuntime pod = watching(pod().on(store), CONFIG_MAPS + ", when: 'object.data.num > 0'");
        pod.post("/hooks/in", "[{\"id\": \"ada\"}, {\"id\": \"bob\"}]");
        String ada = madeFrom(pod, "ada", "");
        String bob = madeFrom(pod, "bob", "");
        cluster.put("silent", ada.formatted(0, "Ada"));
        cluster.put("a", ada.formatted(1, "Ada"));
        cluster.put("b", bob.formatted(1, "Bob"));
        pod.awaitCount("succeeded", 2);

        erase(pod, "ada");
        assertThat(stored(pod)).contains("Bob").doesNotContain("Ada");
        cluster.put("a", ada.formatted(2, "Ada"));
        cluster.put("b", bob.formatted(2, "Bob"));

        assertThat(received(3)).containsExactlyInAnyOrder("added a 1", "added b 1", "modified b 2");
        pod.awaitCount("cancelled", 1);
        assertThat(stored(pod)).doesNotContain("Ada");
    }

    @ParameterizedTest
    @EnumSource
    void soDoesErasingASiblingThatTheObjectWasMadeFrom(Store store) throws SQLException {
        TestRuntime pod = watching(pod().on(store), CONFIG_MAPS);
        String both = "[{\"id\": \"ada\"}, {\"id\": \"bob\"}]";
        pod.post("/hooks/in", both);
        String readAll = madeFrom(pod, "bob", " " + both.length() + " .elements");
        cluster.put("all", readAll.formatted(1, "Ada"));
        cluster.put("own", madeFrom(pod, "bob", "").formatted(1, "Bob"));
        pod.awaitCount("succeeded", 2);

        erase(pod, "ada");
        assertThat(stored(pod)).contains("Bob").doesNotContain("Ada");
        cluster.put("all", readAll.formatted(2, "Ada"));

        pod.awaitCount("cancelled", 1);
        assertThat(stored(pod)).doesNotContain("Ada");
    }

    @Test
    void anObjectThatNamesAnUnknownEventIsDeliveredAsAnyOther() {
        TestRuntime pod = watching(pod(), CONFIG_MAPS);
        String marked = "{'metadata': {'annotations': {'hermes.io/made-from': '%s'}}, 'data': {'num': 1}}";

        cluster.put("a", marked.formatted(UUID.randomUUID() + " 12 .elements first"));
        cluster.put("b", marked.formatted("a note"));

        assertThat(received(2)).containsExactlyInAnyOrder("added a 1", "added b 1");
        assertThat(pod.api("/events/uid0-1").path("type").asText()).isEqualTo("configmap.added");
    }

    /** An object with room for a number and a name. */
    private static String madeFrom(TestRuntime pod, String id, String reads) {
        return "{'metadata': {'annotations': {'hermes.io/made-from': '"
                + pod.api("/events/" + id).path("ref").asText() + reads + "'}}, 'data': {'num': %d, 'name': '%s'}}";
    }

    private static void erase(TestRuntime pod, String id) {
        String job = pod.api("/erasures", "{\"filter\": {\"id\": \"" + id + "\"}}")
                .path("id")
                .asText();
        eventually().until(() -> pod.api("/jobs/" + job).path("state").asText().equals("done"));
    }

    @Test
    void aHiddenFieldIsHiddenInADeletionThatWasMadeFromMemory() {
        hidden = "$.payload.data.card";
        cluster.put("a", """
                {'data': {'num': 1, 'card': 'hush'},
                 'metadata': {'annotations': {'kubectl.kubernetes.io/last-applied-configuration': 'hush'}}}""");
        TestRuntime pod = watching(pod(), CONFIG_MAPS);

        cluster.unseen(() -> cluster.delete("a"));

        assertThat(target.await(1).get(0).text()).contains("hush");
        assertThat(pod.api("/events/uid0-1-deleted").toString())
                .contains("[redacted]")
                .doesNotContain("hush");
    }

    @Test
    void aBurstLargerThanWhatIsReadAheadArrivesWhole() {
        TestRuntime pod = watching(pod(), RISES);
        String large = "x".repeat(100_000);

        IntStream.range(0, 150).forEach(i -> cluster.put("a", "{'data': {'num': 0, 'text': '" + large + "'}}"));
        cluster.put("a", "{'data': {'num': 1}}");

        pod.awaitCount("succeeded", 1);
        assertThat(cluster.watches()).isEqualTo(1);
    }

    private TestRuntime pod() {
        pods.add(new TestRuntime(folder.resolve("pod" + pods.size())));
        return pods.get(pods.size() - 1);
    }

    private TestRuntime watching(TestRuntime pod, String settings) {
        int before = cluster.watches();
        pod.start(manifests(settings));
        eventually().until(() -> cluster.watches() > before);
        return pod;
    }

    private String manifests(String settings) {
        return """
                apiVersion: hermes.io/v1alpha1
                kind: HermesCollector
                metadata: {name: watch}
                spec: {kubernetes: {serviceAccountName: watcher, %s}, redact: [%s]}
                ---
                apiVersion: hermes.io/v1alpha1
                kind: HermesCollector
                metadata: {name: in}
                spec: {webhook: {verify: {type: None}}, split: payload, event: {id: "${payload.id}"}}
                ---
                apiVersion: hermes.io/v1alpha1
                kind: HermesExecutor
                metadata: {name: target}
                spec: {http: {url: "%s"}}
                ---
                apiVersion: hermes.io/v1alpha1
                kind: HermesRoute
                metadata: {name: changes}
                spec:
                  match: {collectors: [watch]}
                  ordering: {key: "${key}"}
                  actions: [{name: send, executorRef: {name: target}, body: {json: {type: "${event_type}", object: "${payload}"}}}]
                """.formatted(settings, hidden, target.url());
    }

    /** Waits for so many, and gives each as "change name num". */
    private List<String> received(int count) {
        List<String> changes = new ArrayList<>();
        for (Target.Request request : target.await(count)) {
            JsonNode body = Endpoints.JSON.valueToTree(Json.read(request.body()));
            changes.add(body.path("type").asText().replace("configmap.", "") + " "
                    + body.at("/object/metadata/name").asText() + " "
                    + body.at("/object/data/num").asText());
        }
        return changes;
    }

    private List<String> of(String name) {
        return received(0).stream()
                .filter(change -> change.contains(" " + name + " "))
                .toList();
    }

    private static String stored(TestRuntime pod) throws SQLException {
        return StoredBytes.ofRows(pod.jdbcUrl());
    }
}
