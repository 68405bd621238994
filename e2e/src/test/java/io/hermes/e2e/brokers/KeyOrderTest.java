package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.ORDER;
import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The events of one key reach each real broker in order. SQS does that only for FIFO queues, which its own module tests. */
class KeyOrderTest {
    private static final String KEYED = Flows.WEBHOOK + ", split: payload, event: {key: '${payload.key}'}";

    @RegisterExtension
    final Rig rig = new Rig();

    @ForConnectors({ORDER})
    void aKeyKeepsItsOrderByDefaultAndGoesOnPastADeadLetter(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        rig.apply(broker.secret()
                + Flows.flow(
                        name, KEYED, broker.executor(topic), "body: {text: '${payload.n * payload.n / payload.n}'}"));

        for (int from = 0; from < 3000; from += 1000) {
            post(name, from, from + 1000, n -> "'key':'k" + n % 2 + "'");
        }

        assertThat(numbers(broker, topic, 2999).stream().collect(groupingBy(n -> n % 2)))
                .allSatisfy((key, ofKey) -> assertThat(ofKey).isSorted().doesNotHaveDuplicates());
        rig.awaitEvents(name, "dead", 1);
    }

    @ForConnectors({ORDER, FIXED_TOPICS})
    void nothingOvertakesAnEventOfItsBatchThatWillBeRetried(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        String executor = broker.executor(topic) + ", timeout: 2s, retry: {delays: [100ms], maxRetries: 1000}";
        String action = "body: {text: '${payload.n}'}";
        String astray = ", params: {" + broker.topicParams("${payload.n == 5 ? 'nowhere' : '" + topic + "'}") + "}";
        rig.apply(broker.secret() + Flows.flow(name, KEYED, executor, action + astray));

        post(name, 0, 10, n -> "'key':'k'");

        eventually()
                .until(() ->
                        rig.hermes().api("/events?collector=" + name).toString().contains("TopicMissing"));
        // A call that timed out may have been written all the same.
        eventually()
                .untilAsserted(
                        () -> assertThat(numbers(broker, topic, 5).stream().distinct())
                                .containsExactly(0, 1, 2, 3, 4));

        rig.apply(broker.secret() + Flows.flow(name, KEYED, executor, action));
        eventually()
                .untilAsserted(
                        () -> assertThat(numbers(broker, topic, 10).stream().distinct())
                                .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
    }

    @ForConnectors({ORDER, FIXED_TOPICS})
    void withOrderingNothingOvertakesAMessageOfItsBatchThatIsRefused(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        rig.apply(broker.secret()
                + Yaml.collector(name, KEYED)
                + Yaml.executor(name, broker.executor(topic))
                + Yaml.route(name, """
                        match: {collectors: [%1$s]}, ordering: {key: '${key}'}, actions: [{name: send, \
                        executorRef: {name: %1$s}, body: {text: '${payload.n}${payload.filler}'}}]""".formatted(name)));

        post(name, 0, 6, n -> "'key':'k','filler':'" + " ".repeat(n == 3 ? 4_200_000 : 0) + "'");

        rig.awaitEvents(name, "dead", 1);
        assertThat(numbers(broker, topic, 3)).containsExactly(0, 1, 2);
        rig.awaitEvents(name, "pending", 2);
    }

    @ForConnectors({ORDER})
    void theOrderHoldsAcrossTimeouts(Connector connector) throws Exception {
        Broker broker = rig.broker(connector);
        String topic = broker.newTopic();
        String name = rig.name(connector);
        String executor = broker.executor(topic) + ", timeout: 1s, retry: {delays: [100ms], maxRetries: 1000}";
        rig.apply(broker.secret() + Flows.flow(name, KEYED, executor, "body: {text: '${payload.n}'}"));
        post(name, 0, 100, n -> "'key':'k'");
        numbers(broker, topic, 100);

        Programs.signal("STOP", broker.pid());
        try {
            post(name, 100, 200, n -> "'key':'k'");
            // The first may go alone, so this waits for a call that failed for several.
            eventually()
                    .until(() -> rig.hermes()
                                    .api("/events?limit=100&collector=" + name)
                                    .path("items")
                                    .valueStream()
                                    .filter(event ->
                                            !event.path("reason").asText().isEmpty())
                                    .count()
                            > 1);
        } finally {
            Programs.signal("CONT", broker.pid());
        }

        eventually()
                .untilAsserted(
                        () -> assertThat(numbers(broker, topic, 200).stream().distinct())
                                .isSorted()
                                .hasSize(200));
    }

    @Test
    void theOrderHoldsAcrossTheSpoolAKillAndAPodOfTheLastRelease(@TempDir Path folder) throws Exception {
        Broker broker = rig.broker(Connector.STREAM);
        String topic = broker.newTopic();
        Path manifests = Files.writeString(
                folder.resolve("hermes.yaml"),
                broker.secret() + Flows.flow("in", KEYED, broker.executor(topic), "body: {text: '${payload.n}'}"));
        String database = Postgres.shared().newDatabase();
        IntFunction<String> key = n -> "'key':'k" + n % 2 + "'";
        try (var first = new HermesProcess(manifests, folder.resolve("first"), "--database", database);
                var second = new HermesProcess(manifests, folder.resolve("second"), "--database", database);
                var old = new HermesProcess(manifests, folder.resolve("old"), "--database", database);
                Connection connection = DriverManager.getConnection(database);
                Statement sql = connection.createStatement()) {
            String lastRelease = System.getenv("HERMES_LAST_RELEASE");
            if (lastRelease != null) {
                old.installedIn(Path.of(lastRelease)).start();
            }
            List<HermesProcess> pods = List.of(first, second);
            pods.forEach(HermesProcess::launch);
            pods.forEach(HermesProcess::awaitReady);
            var sent = new AtomicInteger();
            Function<HermesProcess, String> send = pod -> post(pod, "in", sent.get(), sent.addAndGet(50), key);

            sql.execute("BEGIN; LOCK hermes_events IN SHARE MODE");
            // More than one commit of the drain takes, so that the database is back while some still wait.
            for (int i = 0; i < 250; i++) {
                assertThat(post(first, "in", sent.get(), sent.addAndGet(2), key))
                        .contains("spooled");
            }
            sql.execute("ROLLBACK");
            eventually().until(() -> !send.apply(first).contains("spooled"));
            for (int i = 0; i < 20; i++) {
                HermesProcess pod = pods.get(i % 2);
                eventually().until(() -> !send.apply(pod).contains("spooled"));
            }
            second.kill();
            // The dead pod's leases need not take their time.
            sql.execute(
                    "UPDATE hermes_deliveries SET due_at = 1000 * extract(epoch FROM now()) WHERE state = 'leased'");
            post(first, "in", sent.get(), sent.addAndGet(50), key);

            first.awaitCount("succeeded", sent.get());
            assertThat(numbers(broker, topic, sent.get()).stream().distinct().collect(groupingBy(n -> n % 2)))
                    .allSatisfy((parity, ofKey) -> assertThat(ofKey).isSorted().hasSize(sent.get() / 2));
        }
    }

    private void post(String collector, int from, int to, IntFunction<String> fields) {
        post(rig.hermes(), collector, from, to, fields);
    }

    private static String post(HermesProcess pod, String collector, int from, int to, IntFunction<String> fields) {
        String events = IntStream.range(from, to)
                .mapToObj(n -> "{'n':" + n + "," + fields.apply(n) + "}")
                .collect(joining(",", "[", "]"));
        var answer = pod.post("/hooks/" + collector, events.replace('\'', '"'));
        assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 202);
        return answer.body();
    }

    private static List<Integer> numbers(Broker broker, String topic, int count) {
        return Rig.awaitPublished(broker, topic, count).stream()
                .map(Published::text)
                .map(Integer::valueOf)
                .toList();
    }
}
