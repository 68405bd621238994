package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.Redis;
import io.hermes.testkit.brokers.RocketMq;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XAddParams;
import redis.clients.jedis.params.XReadGroupParams;

/** Messages that a broker removes before Hermes has read them. */
class LostMessagesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void kafkaRecordsRemovedWhileHermesIsDownAreReportedAndStaySoAfterARestart() throws Exception {
        Kafka kafka = (Kafka) rig.broker(Connector.KAFKA);
        String topic = kafka.newTopic();
        String name = rig.name("kafka");
        var partition = new TopicPartition(topic, 1);
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka.address());
        try (Admin admin = Admin.create(settings);
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            // What was gone before the group began is no loss, and the group reads nothing before it loses more.
            producer.send(new ProducerRecord<>(topic, 1, "k", "0")).get();
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                    .all()
                    .get();
            rig.apply(kafka.secret() + rig.source(name, kafka.collector(topic), ""));
            eventually()
                    .until(() -> admin.listConsumerGroupOffsets(topic)
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .containsKey(partition));

            rig.hermes().kill();
            for (String value : List.of("1", "2", "3", "4")) {
                producer.send(new ProducerRecord<>(topic, 1, "k", value)).get();
            }
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(4)))
                    .all()
                    .get();
        }
        rig.hermes().start();

        assertThat(rig.target().await(1)).map(Request::text).containsExactly("4");
        assertThat(alerts(name)).containsExactly(topic + " [1] 3");
        assertThat(rig.awaitDegraded("Collector", name, "MessagesLost")).contains("3 messages of " + topic);

        rig.hermes().stop();
        rig.hermes().start();
        assertThat(rig.awaitDegraded("Collector", name, "MessagesLost")).contains("partition 1");
        assertThat(alerts(name)).hasSize(1);
    }

    @Test
    void theGroupPassesAnAbortedTransactionSoThatItsRemovalIsNoLoss() throws Exception {
        Kafka kafka = (Kafka) rig.broker(Connector.KAFKA);
        String topic = kafka.newTopic();
        rig.apply(kafka.secret() + rig.source(rig.name("kafka"), kafka.collector(topic), ""));
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka.address(), "transactional.id", topic);
        try (Admin admin = Admin.create(settings);
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 1, "k", "aborted")).get();
            producer.abortTransaction();

            eventually()
                    .until(
                            () -> admin.listConsumerGroupOffsets(topic)
                                    .partitionsToOffsetAndMetadata()
                                    .get(),
                            offsets -> offsets.values().stream().anyMatch(committed -> committed.offset() == 2));
        }
    }

    @Test
    void entriesTrimmedAsTheyAreAddedAreReported() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        String name = readOneEntry(redis);

        try (Jedis client = redis.client();
                var burst = client.multi()) {
            for (int i = 1; i <= 9; i++) {
                burst.xadd(name, XAddParams.xAddParams().maxLen(2), Map.of("body", "" + i));
            }
            burst.exec();
        }

        assertThat(rig.target().await(3)).map(Request::text).containsExactlyInAnyOrder("first", "8", "9");
        assertThat(alerts(name)).containsExactly(name + " [] 7");
        rig.awaitDegraded("Collector", name, "MessagesLost");
    }

    @Test
    void anEntryTrimmedWhileADeadPodHeldItIsReported() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        String name = readOneEntry(redis);

        try (Jedis client = redis.client();
                var deadPod = client.multi()) {
            deadPod.xadd(name, StreamEntryID.NEW_ENTRY, Map.of("body", "held"));
            deadPod.xreadGroup(
                    "pods",
                    "hermes",
                    XReadGroupParams.xReadGroupParams(),
                    Map.of(name, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
            deadPod.xtrim(name, 0, false);
            deadPod.exec();
        }

        rig.awaitDegraded("Collector", name, "MessagesLost");
        assertThat(alerts(name)).containsExactly(name + " [] 1");
    }

    @Test
    void entriesTrimmedAfterTheyWereReadAreNoLossEvenIfRedisRestarts() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        String name = readOneEntry(redis);

        redis.kill();
        redis.start();
        try (Jedis client = redis.client()) {
            client.xadd(name, XAddParams.xAddParams().maxLen(1), Map.of("body", "second"));
        }

        assertThat(rig.target().await(2)).map(Request::text).containsExactly("first", "second");
        assertThat(alerts(name)).isEmpty();
    }

    @Test
    void aUserWhoMayRunNoScriptStillReadsAStream() throws Exception {
        Redis redis = (Redis) rig.broker(Connector.STREAM);
        for (String denied : List.of("-eval", "-xinfo")) {
            try (Jedis client = redis.client()) {
                client.aclSetUser("test-user", denied);
                try {
                    rig.target().forget();
                    String name = readOneEntry(redis);
                    assertThat(rig.hermes().log()).contains("trimmed from " + name + " before");
                } finally {
                    client.aclSetUser("test-user", "+@all");
                }
            }
        }
    }

    @Test
    void expiredRocketMqMessagesAreReportedForEachQueue() throws Exception {
        RocketMq rocketMq = (RocketMq) rig.broker(Connector.ROCKETMQ);
        String topic = rocketMq.newTopic();
        String name = rig.name("rocketmq");
        String manifests = rocketMq.secret() + rig.source(name, rocketMq.collector(topic), "");
        publishToEachQueue(rocketMq, topic, 2);
        rocketMq.expire(topic);
        publishToEachQueue(rocketMq, topic, 1);
        rig.apply(manifests);
        rig.target().await(3);
        rig.apply("");
        eventually().until(() -> rocketMq.committed(topic), committed -> committed == 9);
        assertThat(alerts(name)).isEmpty();

        publishToEachQueue(rocketMq, topic, 4);
        rocketMq.expire(topic);
        publishToEachQueue(rocketMq, topic, 1);
        rig.apply(manifests);

        rig.target().await(6);
        assertThat(alerts(name))
                .containsExactlyInAnyOrder(topic + " [broker/0] 4", topic + " [broker/1] 4", topic + " [broker/2] 4");
        rig.awaitDegraded("Collector", name, "MessagesLost");
    }

    private static void publishToEachQueue(RocketMq rocketMq, String topic, int count) throws Exception {
        for (int queue = 0; queue < 3; queue++) {
            rocketMq.publish(topic, Collections.nCopies(count, Published.of("x")));
        }
    }

    /** Starts a collector on a new stream of its own name, and waits until it has acknowledged an entry. */
    private String readOneEntry(Redis redis) throws Exception {
        String name = rig.name("stream");
        rig.apply(redis.secret() + rig.source(name, Flows.with(redis.collector(name), "group: pods"), ""));
        try (Jedis client = redis.client()) {
            client.xadd(name, StreamEntryID.NEW_ENTRY, Map.of("body", "first"));
            rig.target().await(1);
            eventually().until(() -> client.xpending(name, "pods").getTotal() == 0);
        }
        return name;
    }

    /** A collector's alerts, as "topic [partition] count". */
    private List<String> alerts(String collector) throws Exception {
        List<String> found = new ArrayList<>();
        for (JsonNode event :
                rig.hermes().api("/events?type=hermes.messages_lost").path("items")) {
            JsonNode alert = Endpoints.JSON.readTree(rig.storedBody(event));
            if (alert.path("collector").asText().equals(collector)) {
                found.add("%s [%s] %s"
                        .formatted(
                                alert.path("topic").asText(),
                                alert.path("partition").asText(),
                                alert.path("count")));
            }
        }
        return found;
    }
}
