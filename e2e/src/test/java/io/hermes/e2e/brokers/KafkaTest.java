package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Published;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Kafka kafka;
    private String topic;
    private String name;

    @BeforeEach
    void makeATopic() {
        kafka = (Kafka) rig.broker(Connector.KAFKA);
        topic = kafka.newTopic();
        name = rig.name("kafka");
    }

    @ParameterizedTest
    @CsvSource({"Binary, ce_id, 'order é%20'", "Structured, content-type, application/cloudevents+json"})
    void aCloudEventSurvivesTheTripThroughKafka(String mode, String header, String value) throws Exception {
        rig.apply(kafka.secret()
                + rig.source(rig.name("kafka"), kafka.collector(topic), Rig.DESCRIBE)
                + Flows.flow(name, Flows.WEBHOOK, Flows.with(kafka.executor(topic), "cloudEvents: " + mode), ""));

        rig.hermes().post("/hooks/" + name, """
                        {"specversion": "1.0", "id": "order é%20", "source": "/shop", "type": "order.paid",
                         "partitionkey": "c-1", "subject": "cart", "data": {"total": 12}}""", "Content-Type", "application/cloudevents+json");

        JsonNode event = rig.awaitDescribed(1).get(0);
        assertThat(List.of("/id", "/source", "/type", "/key", "/headers/ce-subject", "/payload/total"))
                .map(field -> event.at(field).asText())
                .containsExactly("order é%20", "/shop", "order.paid", "c-1", "cart", "12");
        assertThat(kafka.read(topic)).singleElement().satisfies(record -> {
            assertThat(record.key()).isEqualTo("c-1");
            assertThat(record.headers()).containsEntry(header, value);
        });
    }

    @Test
    void aCloudEventWithoutItsIdIsUndecodable() throws Exception {
        Map<String, String> headers = Map.of("ce_specversion", "1.0", "ce_source", "/shop", "ce_type", "order.paid");
        kafka.publish(topic, List.of(new Published("{}".getBytes(UTF_8), null, headers)));

        rig.apply(kafka.secret() + rig.source(name, kafka.collector(topic), ""));

        assertThat(rig.awaitEvents(name, "undecodable", 1)
                        .get(0)
                        .path("message")
                        .asText())
                .contains("id is missing");
    }

    @Test
    void binaryKeysAndTombstonesAreEventsButAnAbortedTransactionIsNot() throws Exception {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", kafka.address(), "transactional.id", name, "compression.type", "zstd");
        try (var producer = new KafkaProducer<>(settings, new LongSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 1L, "aborted")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 1L, null)).get();
            producer.commitTransaction();
        }

        rig.apply(kafka.secret() + rig.source(name, kafka.collector(topic), Rig.DESCRIBE));

        JsonNode event = rig.awaitDescribed(1).get(0);
        assertThat(event.path("key").asText()).isEqualTo("base64:AAAAAAAAAAE=");
        assertThat(event.path("payload").asText()).isEmpty();
        assertThat(rig.awaitEvents(name, "succeeded", 1)).hasSize(1);
    }

    @Test
    void offsetsAreCommittedUnderTheDefaultGroupWithAPlainLogin() throws Exception {
        kafka.publish(topic, List.of(Published.of("one"), Published.of("two")));
        String collector = kafka.collector(topic)
                .replace("group: " + topic + ", ", "")
                .replace("ScramSha512", "Plain")
                .replace("key: password", "key: plain");

        rig.apply(kafka.secret().replace("stringData: {", "stringData: {plain: first-password, ")
                + rig.source(name, collector, ""));

        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.address()))) {
            eventually()
                    .until(
                            () -> admin
                                    .listConsumerGroupOffsets("hermes-" + name)
                                    .partitionsToOffsetAndMetadata()
                                    .get()
                                    .values()
                                    .stream()
                                    .mapToLong(OffsetAndMetadata::offset)
                                    .sum(),
                            committed -> committed == 2);
        }
    }
}
