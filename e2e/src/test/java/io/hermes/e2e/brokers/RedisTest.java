package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XReadGroupParams;

class RedisTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void anEntryWithoutABodyIsReadAsAnObjectAndAcknowledged() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        String name = rig.name("stream");
        try (Jedis client = redis.client()) {
            client.select(3);
            client.xadd(name, StreamEntryID.NEW_ENTRY, Map.of("sku", "A-1"));

            rig.apply(rig.source(name, "redis: {url: '%s/3', stream: %s}".formatted(redis.url(), name), ""));

            assertThat(rig.target().await(1)).map(Request::text).containsExactly("{\"sku\":\"A-1\"}");
            eventually().until(() -> client.xpending(name, "hermes-" + name).getTotal() == 0);
        }
    }

    @Test
    void whatADeadPodWasStoringIsTakenOverByOneThatRuns() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        String name = rig.name("stream");
        rig.apply(redis.secret() + rig.source(name, Flows.with(redis.collector(name), "group: pods"), ""));
        redis.publish(name, List.of(Published.of("first")));
        rig.target().await(1);

        try (Jedis client = redis.client();
                var deadPod = client.multi()) {
            deadPod.xadd(name, StreamEntryID.NEW_ENTRY, Map.of("body", "abandoned"));
            deadPod.xreadGroup(
                    "pods",
                    "hermes",
                    XReadGroupParams.xReadGroupParams(),
                    Map.of(name, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
            deadPod.exec();
        }

        assertThat(rig.target().await(2)).map(Request::text).containsExactly("first", "abandoned");
    }

    @Test
    void equalElementsOfAListAreSeparateEventsInOrderAndNothingIsLeftBehind() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.LIST);
        String name = rig.name("list");
        redis.publish(name, List.of(Published.of("a"), Published.of("a"), Published.of("b")));

        rig.apply(redis.secret()
                + rig.source(name, redis.collector(name), "").replace("actions:", "ordering: {key: all}, actions:"));

        assertThat(rig.target().await(3)).map(Request::text).containsExactly("a", "a", "b");
        try (Jedis client = redis.client()) {
            eventually().until(() -> client.llen(name) + client.xlen(name + ":hermes") == 0);
        }
    }

    @Test
    void aKeyOfTheWrongTypeIsReported() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.LIST);
        String name = rig.name("list");
        try (Jedis client = redis.client()) {
            client.set(name, "text");
        }

        rig.apply(redis.secret()
                + Flows.flow(name, Flows.WEBHOOK, redis.executor(name) + ", retry: {maxRetries: 0}", "")
                + rig.source(name + "-in", redis.collector(name), ""));
        rig.hermes().post("/hooks/" + name, "{}");

        assertThat(rig.awaitDegraded("Collector", name + "-in", "BrokerError")).contains("WRONGTYPE");
        assertThat(rig.awaitEvents(name, "dead", 1).get(0).path("message").asText())
                .contains("WRONGTYPE");
    }

    @ParameterizedTest
    @EnumSource(names = {"LIST", "STREAM"})
    void aRedisAtMaxmemoryIsDrainedByANewGroupAndByOneThatExists(Connector connector) throws Exception {
        Redis redis = (Redis) rig.broker(connector);
        String name = rig.name(connector);
        List<String> sent = new ArrayList<>();
        try (Jedis client = redis.client()) {
            for (String group : List.of("new", "existing")) {
                List<String> bodies =
                        IntStream.range(0, 50).mapToObj(i -> group + i).toList();
                sent.addAll(bodies);
                redis.publish(name, bodies.stream().map(Published::of).toList());
                client.configSet("maxmemory", "1");
                try {
                    assertThatThrownBy(() -> client.lpush(name + "-more", "x")).hasMessageStartingWith("OOM");

                    rig.apply(redis.secret() + rig.source(name, redis.collector(name), ""));

                    assertThat(rig.target().await(sent.size()))
                            .map(Request::text)
                            .containsExactlyInAnyOrderElementsOf(sent);
                    eventually()
                            .until(() -> connector == Connector.LIST
                                    ? client.llen(name) + client.xlen(name + ":hermes") == 0
                                    : client.xpending(name, "hermes-" + name).getTotal() == 0);
                    rig.awaitDegraded("Collector", name, "");
                    rig.apply("");
                } finally {
                    client.configSet("maxmemory", "0");
                }
            }
        }
    }
}
