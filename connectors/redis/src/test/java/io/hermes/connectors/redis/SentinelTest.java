package io.hermes.connectors.redis;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.executor.RedisExecutor;
import io.hermes.rules.event.Json;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The failovers come last, because they use the group up. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SentinelTest {
    private static SentinelGroup group;

    @AutoClose
    private final Rig rig = new Rig();

    private final Set<String> posted = new HashSet<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        group = new SentinelGroup(folder);
        group.start();
    }

    @AfterAll
    static void stop() {
        if (group != null) {
            group.close();
        }
    }

    @BeforeEach
    void giveTheSecret() throws IOException {
        rig.secretsByKey.putAll(group.secret());
    }

    private Outcome send(String spec) {
        return Rig.run(rig.executor("{" + spec + "}"), rig.call("{}"));
    }

    private RedisServer server(HostGuard guard) {
        RedisExecutor spec = Rig.spec("{" + group.spec("list: l") + "}").redis();
        return new RedisServer(
                spec.url(), null, spec.passwordSecretRef(), spec.tls(), spec.sentinel(), rig.secrets, guard);
    }

    @Test
    void aSentinelsRefusalIsNamedAsItsOwn() {
        String spec = group.spec("list: l");
        assertThat(Rig.verdict(send(spec))).isEqualTo("SUCCEEDED");

        assertThat(send(spec.replace("rediss://shop", "rediss://other")).message())
                .contains("The sentinel at", "No such master");
        assertThat(Rig.verdict(send(spec.replace("127.0.0.1", "localhost")))).isEqualTo("UNREACHABLE TlsFailed");
        Outcome refused = send(spec.replace("key: sentinel", "key: server"));
        assertThat(Rig.verdict(refused)).isEqualTo("UNREACHABLE AuthenticationFailed");
        assertThat(refused.message()).startsWith("The sentinel at 127.0.0.1");
    }

    @Test
    void theUrlHoldsANameAndEachSentinelAPort() {
        assertThatThrownBy(() -> Rig.spec("{redis: {url: 'redis://shop:6379', list: l, sentinel: {servers: [s]}}}"))
                .hasMessageContainingAll("no port", "write host:port");
    }

    @Test
    void theGuardJudgesTheSentinelsAndTheAddressThatTheyName() {
        RedisServer server = server(HostGuard.of(Set.of()));

        assertThat(server.hosts()).containsOnly("127.0.0.1");
        try (Primary primary = server.primary(Duration.ofSeconds(10))) {
            assertThatThrownBy(primary::address).isInstanceOf(HostGuard.RefusedException.class);
        }
    }

    @Test
    void aReplicaIsNotConfirmedEvenUnderThePrimarysAddress() throws IOException {
        try (Primary primary = server(HostGuard.NONE).primary(Duration.ofSeconds(10));
                Jedis replica = group.client(group.replica())) {
            assertThatThrownBy(() -> primary.confirm(primary.address(), replica.getConnection()))
                    .hasMessageContaining("no longer the primary");
        }
    }

    @Test
    void aSilentSentinelIsPassedOver() throws Exception {
        long first = group.pid(group.sentinels.get(0));
        Programs.signal("STOP", first);
        try {
            assertThat(Rig.verdict(send(group.spec("list: l")))).isEqualTo("SUCCEEDED");
        } finally {
            Programs.signal("CONT", first);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void nothingIsLostInASwitchoverAndBothEndsFollowAKilledPrimary(@TempDir Path folder) throws Exception {
        String quick =
                ", timeout: 3s, retry: {delays: [200ms], maxRetries: 1000}, circuitBreaker: {probeInterval: 300ms}";
        try (var target = new Target();
                var hermes = new TestRuntime(folder)) {
            hermes.start("apiVersion: v1\nkind: Secret\nmetadata: {name: redis}\nstringData: "
                    + Json.text(group.secret()) + "\n"
                    + Yaml.OPEN_COLLECTOR
                    + Yaml.executor("out", group.spec("stream: orders") + quick)
                    + Yaml.route("out", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}]")
                    + Yaml.collector("back", group.spec("stream: orders"))
                    + Yaml.http("web", target, "")
                    + Yaml.route(
                            "back", "match: {collectors: [back]}, actions: [{name: a, executorRef: {name: web}}]"));
            loadUntil(hermes, () -> !target.requests().isEmpty());

            // The former primary takes writes for some seconds after this, and then drops them.
            int first = group.primary();
            eventually().ignoreExceptions().until(() -> {
                try (Jedis sentinel = group.client(group.sentinels.get(1))) {
                    return sentinel.sentinelFailover("shop").equals("OK");
                }
            });
            loadUntil(hermes, () -> group.primary() != first);
            assertThatAllArrives(hermes, target);

            int second = group.primary();
            group.awaitReplica(first);
            try (Jedis primary = group.client(second)) {
                primary.set("last", "write");
                assertThat(primary.waitReplicas(1, 20_000)).isEqualTo(1);
            }
            group.kill(second);
            loadUntil(hermes, () -> group.primary() == first);
            assertThatAllArrives(hermes, target);
        }
    }

    private void loadUntil(TestRuntime hermes, Callable<Boolean> done) {
        eventually().pollInSameThread().pollInterval(Duration.ofMillis(20)).until(() -> {
            String body = "{\"id\":" + posted.size() + "}";
            assertThat(hermes.post("/hooks/in", body).statusCode()).isEqualTo(200);
            posted.add(body);
            return done.call();
        });
    }

    private void assertThatAllArrives(TestRuntime hermes, Target target) {
        int enough = posted.size() + 20;
        loadUntil(hermes, () -> posted.size() >= enough);
        eventually().untilAsserted(() -> {
            try (Jedis primary = group.client(group.primary())) {
                assertThat(primary.xrange("orders", "-", "+"))
                        .map(entry -> entry.getFields().get("body"))
                        .containsAll(posted);
            }
            assertThat(target.requests()).map(Target.Request::text).containsAll(posted);
        });
    }
}
