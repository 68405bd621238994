package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharedRuntimeTest extends InCluster {
    private static final String ROUTE = "hermesroutes/deploy";

    private final Hook hook = hook("shared");
    private final Team billing = new Team("billing");
    private final Team search = new Team("search");
    private final Team shop = new Team("shop");
    private final Team stranger = new Team("stranger");

    @AfterEach
    void removeTeams() {
        Team.removeAll();
        Cluster.delete(hook.secret("one"), hook.collector("one"));
    }

    @Test
    void teamsTakeTheirOwnEventsFromOneWebhookAndLeaveWithoutDisturbingOthers() throws Exception {
        List<String> pods = awaitPods("default", 2);
        Team.admitAll();
        apply(hook.secret("one"), hook.collector("one").replace("webhook:", "shareWith: {selector: {}}, webhook:"));
        Team.submit(
                "apply",
                Stream.of(billing, search, shop, stranger)
                        .flatMap(team -> Stream.of(
                                team.manifest(!team.equals(stranger)),
                                team.executor(hook.target().url() + "/shared", team.name()),
                                team.member(
                                        "Route",
                                        "deploy",
                                        "match: {collectors: [%s/shared], allOf: [{field: $.payload.team, op: eq, value: %s}]}, actions: [{name: send, executorRef: {name: out}}]"
                                                .formatted(NAMESPACE, team.name())))));
        for (Team team : List.of(billing, search, shop)) {
            team.await(ROUTE, "Ready");
            team.await("hermesexecutors/out", "Ready");
        }
        assertThat(stranger.await(ROUTE, "NamespaceNotAllowed")).contains(stranger.namespace(), "namespaces.selector");
        assertThat(stranger.token("viewer")).isEmpty();

        sendToAll("before");
        awaitDelivered("before-billing billing", "before-search search", "before-shop shop");
        assertThat(billing.token("viewer")).isNotEmpty().isNotEqualTo(search.token("viewer"));
        JsonNode undisturbed = shop.resource(ROUTE).at("/status/conditions");

        Team.submit("apply", Stream.of(billing.manifest(false)));
        kubectl("delete namespace --wait=false " + search.namespace());
        billing.await(ROUTE, "NamespaceNotAllowed");
        patiently()
                .until(() -> !Cluster.core("secrets/admin-hermes-default")
                        .path("data")
                        .has(search.namespace() + ".viewer"));
        // Once a later edit is in force in every pod, so are those two changes.
        Team.submit("apply", Stream.of(shop.member("Executor", "later", "log: {}")));
        shop.await("hermesexecutors/later", "Ready");

        sendToAll("after");
        awaitDelivered("before-billing billing", "before-search search", "before-shop shop", "after-shop shop");
        assertThat(billing.token("viewer")).isEmpty();
        assertThat(shop.resource(ROUTE).at("/status/conditions")).isEqualTo(undisturbed);
        assertThat(awaitPods("default", 2)).isEqualTo(pods);
    }

    private void sendToAll(String round) throws IOException, InterruptedException {
        for (Team team : List.of(stranger, billing, search, shop)) {
            byte[] body = ("{\"team\": \"" + team.name() + "\"}").getBytes(UTF_8);
            assertThat(Hook.send(hook.uri(), Hook.headers(round + "-" + team.name(), "push", body, "one"), body)
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    /** Each is an event's id, and the team whose secret came with it. */
    private void awaitDelivered(String... expected) {
        patiently()
                .untilAsserted(() -> assertThat(hook.delivered())
                        .extracting(request -> request.eventId() + " "
                                + request.header("Authorization").replace("Bearer " + Hook.SECRET_MARK, ""))
                        .containsExactlyInAnyOrder(expected));
    }
}
