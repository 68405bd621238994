package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each namespace can see of, and do to, an event that several have taken. */
class SharedEventTest {
    @TempDir
    private Path folder;

    private SharedRuntime runtime;

    @AfterEach
    void stop() {
        runtime.close();
    }

    /** It is a dead letter for shop, and has succeeded for billing. */
    private void start(TestRuntime.Store store) throws IOException {
        runtime = new SharedRuntime(folder, store);
        runtime.target.answer(
                request -> Target.Answer.of(request.uri().getPath().equals("/shop") ? 400 : 200));
        runtime.send("github", "{'id': 'e', 'card': '4242', 'for': ['billing', 'shop']}");
        runtime.await(() -> runtime.status("billing", "e").equals("succeeded")
                && runtime.status("shop", "e").equals("dead")
                && runtime.get("shop", "/events/e").path("children").size() == 1
                && runtime.get("shop", "/events/e").path("deliveries").size() == 1);
    }

    @Test
    void anEventCancelsOnlyWhereItsCollectorMayBeRead() throws IOException {
        runtime = new SharedRuntime(folder, TestRuntime.Store.SQLITE);
        String route = """
    match: {collectors: [in], eventTypes: [created]}, after: [pulled], actions: [{name: a, executorRef: {name: out}, delay: 1h}],
    cancelOn: {key: '${payload.card}', eventTypes: [push, paid], collectors: [%s]}""";
        runtime.hermes.apply(runtime.manifests()
                + Teams.in("billing", Yaml.route("timeout", route.formatted("platform/github")))
                + Teams.in("shop", Yaml.route("timeout", route.formatted("in, billing/in"))));
        for (String team : List.of("billing", "shop")) {
            runtime.send(team + "/in", "{'id': 'order', 'type': 'created', 'card': '4242-x'}");
        }

        runtime.send("billing/in", "{'id': 'own', 'type': 'paid', 'card': '4242-x'}");
        runtime.send("github", "{'id': 'e', 'card': '4242-x', 'for': []}");

        assertThat(runtime.get("billing", "/events/order").path("why").asText())
                .endsWith("cancelled by the event e of type push.");
        assertThat(runtime.status("shop", "order")).isEqualTo("pending");
        assertThat(runtime.status("billing", "own")).isEqualTo("unmatched");
        assertThat(runtime.status("billing", "e")).isEqualTo("succeeded");
        assertThat(runtime.call("shop", "/api/v1/events/e", "").statusCode()).isEqualTo(404);
        assertThat(runtime.get("platform", "/events/e").toString()).doesNotContain("billing");
        assertThat(runtime.get("billing", "/events/e/today").toString())
                .contains("cancels")
                .doesNotContain("4242-x");
    }

    @ParameterizedTest
    @EnumSource
    void eachSeesOnlyItsOwnPart(TestRuntime.Store store) throws IOException {
        start(store);
        runtime.send("github", "{'id': 'e', 'for': ['a-repeat']}");
        runtime.send("github", "{'id': 'failing', 'for': 1}");

        JsonNode trace = runtime.get("billing", "/events/e");
        assertThat(trace.path("routes").toString()).isEqualTo("[\"billing/r\"]");
        assertThat(trace.path("shared").asBoolean()).isTrue();
        assertThat(trace.path("attempts")).hasSize(2);
        assertThat(trace.path("children")).hasSize(1);
        for (String path : List.of(
                "/events/e",
                "/events/e/today",
                "/events",
                "/groups?by=route",
                "/groups?by=executor",
                "/groups?by=cause",
                "/map")) {
            assertThat(runtime.get("billing", path).toString())
                    .as(path)
                    .doesNotContain("shop/", "idle/", "\"4242", "a-repeat");
        }
        for (String filter : List.of(
                "status=dead", "route=shop/r", "executor=shop/out", "reason=400", "repeated=true", "find=a-repeat")) {
            assertThat(runtime.get("billing", "/events?" + filter).path("items"))
                    .as(filter)
                    .isEmpty();
            assertThat(runtime.hermes.api("/events?" + filter).path("items"))
                    .as(filter)
                    .isNotEmpty();
        }
        for (String filter : List.of(
                "route=r", "executor=out", "collector=github", "collector=platform/github", "status=succeeded")) {
            assertThat(runtime.get("billing", "/events?" + filter).findValuesAsText("id"))
                    .as(filter)
                    .containsExactly("e");
        }
        assertThat(counts("billing")).containsExactly(1, 0, 0);
        assertThat(counts("shop")).containsExactly(0, 1, 0);

        assertThat(runtime.status("platform", "e")).isEqualTo("unmatched");
        assertThat(runtime.get("platform", "/events/e").path("repeats")).hasSize(1);
        assertThat(runtime.hermes.api("/events/failing").path("problems")).isNotEmpty();
        assertThat(runtime.get("platform", "/events/failing").path("problems")).isEmpty();
        assertThat(runtime.hermes.api("/events/e").path("routes")).hasSize(2);
    }

    private List<Integer> counts(String namespace) {
        JsonNode events = runtime.get(namespace, "/stats").path("events");
        return Stream.of("succeeded", "dead", "pending")
                .map(status -> events.path(status).asInt())
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void eachChangesOnlyItsOwnDeliveries(TestRuntime.Store store) throws IOException {
        start(store);
        JsonNode ofShop = runtime.get("shop", "/events/e");

        assertThat(runtime.run("billing", "/cancellations", "{'filter': {'id': 'e'}}")
                        .path("changed")
                        .asInt())
                .isZero();
        JsonNode replay = runtime.run("billing", "/replays", "{'filter': {'id': 'e'}}");
        assertThat(replay.path("outcomes").findValuesAsText("outcome")).containsExactly("resent");
        assertThat(replay.path("requestedBy").asText()).isEqualTo("billing/operator");
        assertThat(replay.path("namespace").asText()).isEqualTo("billing");

        // Today the route of shop would not match, and a new one of billing would.
        runtime.hermes.apply(
                runtime.manifests().replace("'shop' in", "'none' in")
                        + Teams.in(
                                "billing",
                                Yaml.route(
                                        "new",
                                        "match: {collectors: [platform/github]}, actions: [{name: more, executorRef: {name: out}}]")));
        JsonNode reroute = runtime.run("billing", "/replays", "{'reroute': true, 'filter': {'id': 'e'}}");
        assertThat(reroute.path("outcomes").findValuesAsText("outcome")).containsExactly("delivered");

        assertThat(runtime.calls("billing")).isEqualTo(3);
        assertThat(runtime.calls("shop")).isEqualTo(1);
        assertThat(runtime.get("shop", "/events/e")).isEqualTo(ofShop);
        assertThat(runtime.get("shop", "/jobs").path("items")).isEmpty();
        assertThat(runtime.get("billing", "/jobs").path("items")).hasSize(3);
        assertThat(runtime.hermes.api("/jobs").path("items")).hasSize(3);

        runtime.run("shop", "/cancellations", "{'filter': {'id': 'e'}}");
        assertThat(runtime.status("shop", "e")).isEqualTo("cancelled");
        assertThat(runtime.status("billing", "e")).isEqualTo("succeeded");
        assertThat(runtime.hermes.count("cancelled")).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void aRerouteBesideAnothersOnlyDeliveryCanBeAbortedAndKeepsTheCountsRight(TestRuntime.Store store)
            throws IOException {
        runtime = new SharedRuntime(folder, store);
        String taking = Yaml.route(
                "only", "match: {collectors: [platform/github]}, actions: [{name: a, executorRef: {name: out}}]");
        String yaml = runtime.manifests() + Teams.in("shop", taking);
        runtime.hermes.apply(yaml);
        runtime.send("github", "{'id': 'e', 'for': []}");
        runtime.await(() -> runtime.status("shop", "e").equals("dead"));
        runtime.hermes.apply(yaml + Teams.in("platform", taking.replace("match:", "suspend: true, match:")));

        String job = "/jobs/"
                + Endpoints.json(
                                runtime.call("platform", "/api/v1/replays", "{'reroute': true, 'filter': {'id': 'e'}}"))
                        .path("id")
                        .asText();
        runtime.await(() -> runtime.status("platform", "e").equals("pending"));
        assertThat(counts("platform")).containsExactly(0, 0, 1);
        runtime.run("shop", "/cancellations", "{'filter': {'id': 'e'}}");
        assertThat(Stream.of("dead", "pending", "cancelled").map(runtime.hermes::count))
                .containsExactly(0L, 1L, 0L);

        runtime.call("platform", "/api/v1" + job + "/abort", "{}");
        runtime.await(() -> runtime.status("platform", "e").equals("unmatched"));
        assertThat(runtime.hermes.api("/events/e").path("routes").toString()).isEqualTo("[\"shop/only\"]");
        assertThat(Stream.of("dead", "pending", "cancelled").map(runtime.hermes::count))
                .containsExactly(0L, 0L, 1L);
    }

    @ParameterizedTest
    @EnumSource
    void onlyItsOwnerRevealsOrErasesIt(TestRuntime.Store store) throws IOException {
        start(store);
        String ref = runtime.get("shop", "/events/e").path("ref").asText();

        assertThat(runtime.call("shop", "/api/v1/events/e/reveal", "{}").statusCode())
                .isEqualTo(403);
        assertThat(runtime.call("shop", "/api/v1/erasures", "{'filter': {'ref': '" + ref + "'}}")
                        .statusCode())
                .isEqualTo(403);
        for (String filter :
                List.of("'status': 'dead'", "'route': 'r', 'status': 'dead'", "'collector': 'github'", "'id': 'e'")) {
            assertThat(runtime.call("shop", "/api/v1/erasures", "{'dryRun': true, 'filter': {" + filter + "}}")
                            .body())
                    .contains("\"count\":0");
            assertThat(runtime.run("shop", "/erasures", "{'filter': {" + filter + "}}")
                            .path("total")
                            .asInt())
                    .isZero();
        }
        assertThat(runtime.call("platform", "/api/v1/events/e/reveal", "{}").body())
                .contains("card\\\": \\\"4242");

        runtime.run("platform", "/erasures", "{'filter': {'id': 'e'}}");
        assertThat(runtime.get("shop", "/events/e").path("erased").asBoolean()).isTrue();
    }

    @Test
    void aTeamTriesItsOwnResourcesByTheirBareNames() throws IOException {
        start(TestRuntime.Store.SQLITE);

        assertThat(runtime.get("billing", "/routes/r").path("yaml").asText()).contains("namespace: billing");
        assertThat(runtime.get("billing", "/collectors/github").path("yaml").isNull())
                .isTrue();
        assertThat(runtime.get("billing", "/map").path("collectors").toString())
                .contains("\"name\":\"github\",\"kind\":\"shared\"");
        assertThat(runtime.call(
                                "billing",
                                "/api/v1/routes/r/explain",
                                "{'collector': 'github', 'type': 'push', 'body': '{\\'for\\': [\\'billing\\']}'}")
                        .body())
                .contains("\"result\":\"fires\"");
        assertThat(runtime.call(
                                "billing",
                                "/api/v1/send",
                                "{'collector': 'in', 'body': 'eyJpZCI6InQiLCJ0eXBlIjoieCJ9'}")
                        .body())
                .contains("\"status\":20");
        assertThat(runtime.call("billing", "/api/v1/send", "{'collector': 'platform/github', 'body': 'e30='}")
                        .statusCode())
                .isEqualTo(404);

        String probing = Teams.in(
                        "billing",
                        Yaml.route(
                                "probe",
                                "match: {collectors: [platform/github], expression: WHEN}, actions: [{name: a, executorRef: {name: out}}]"))
                .replace("namespace: billing, ", "")
                .replace("\n", "\\n");
        assertThat(diff(probing.replace("WHEN", "has(payload.id)"))).contains("billing/probe");
        assertThat(diff(probing.replace("WHEN", "int(payload.card) == 4242"))).doesNotContain("billing/probe");
    }

    private String diff(String manifests) {
        HttpResponse<String> answer = runtime.call("billing", "/api/v1/diff", "{'manifests': '" + manifests + "'}");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }
}
