package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import io.hermes.connectors.nats.NatsSource;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Nats;
import io.hermes.testkit.brokers.Published;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.DiscardPolicy;
import io.nats.client.api.StreamConfiguration;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only NATS does. */
class NatsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Nats nats;
    private String name;

    @BeforeEach
    void aStream() {
        nats = (Nats) rig.broker(Connector.NATS);
        name = rig.name("nats");
        nats.addStream(stream());
    }

    private StreamConfiguration.Builder stream() {
        return StreamConfiguration.builder().name(name).subjects(name + ".>");
    }

    private String open(String fields) {
        return "nats: {servers: ['%s'], %s}".formatted(nats.address(), fields);
    }

    private Source source(String fields) {
        var spec =
                Rules.parse(Yaml.collector(name, open(fields))).collector(name).orElseThrow();
        return new NatsSource(name, requireNonNull(spec.nats()), Secrets.NONE);
    }

    private Feed feed() throws Exception {
        return source("subject: '" + name + ".>'").open();
    }

    private static List<Message> take(Feed feed, int count) {
        List<Message> all = new ArrayList<>();
        eventually().atMost(Duration.ofSeconds(30)).until(() -> {
            all.addAll(feed.poll().messages());
            feed.acknowledge();
            return all.size() >= count;
        });
        return all;
    }

    private void publish(String subject, String body) throws Exception {
        nats.publish(name + "." + subject, List.of(Published.of(body)));
    }

    @Test
    void whatWasNotAcknowledgedComesAgainWithItsIdAndTheConsumersOwnLimitsHold() throws Exception {
        var tuned = ConsumerConfiguration.builder().durable("hermes-" + name).filterSubject(name + ".>");
        var server = nats.client().jetStreamManagement();
        server.addOrUpdateConsumer(
                name, tuned.ackWait(500).maxAckPending(2).maxBatch(3).build());
        nats.publish(name + ".a", Collections.nCopies(5, Published.of("same")));
        List<Message> first;
        try (Feed dead = feed()) {
            first = eventually().until(() -> dead.poll().messages(), found -> !found.isEmpty());
        }

        try (Feed next = feed()) {
            Set<String> ids = new HashSet<>();
            while (ids.size() < 5) {
                take(next, 1).forEach(message -> ids.add(message.id()));
            }
            assertThat(ids)
                    .hasSize(5)
                    .containsAll(first.stream().map(Message::id).toList());
        }
        eventually().until(() -> server.getConsumerInfo(name, "hermes-" + name).getNumAckPending() == 0);
    }

    @Test
    void aStreamThatIsMadeAgainIsReadFromItsStartWithNewIds() throws Exception {
        publish("a", "same");
        try (Feed feed = feed()) {
            Message before = take(feed, 1).get(0);

            nats.client().jetStreamManagement().deleteStream(name);
            nats.addStream(stream());
            publish("a", "same");

            assertThat(feed.check()).isEmpty();
            Message after = take(feed, 1).get(0);
            assertThat(after.headers()).containsEntry("nats-sequence", "1");
            assertThat(after.id()).isNotEqualTo(before.id());
        }
    }

    /** Reads up to a message, and gives each loss on the way as its first sequence and its count. */
    private static List<String> lossesUpTo(Feed feed, int sequence) {
        List<String> losses = new ArrayList<>();
        eventually().until(() -> {
            var batch = feed.poll();
            feed.acknowledge();
            batch.losses().forEach(loss -> losses.add(loss.from() + "+" + loss.count()));
            return batch.messages().stream().anyMatch(message -> message.id().contains("/" + sequence + "@"));
        });
        return losses;
    }

    private void publishSome(String subject, int count) throws Exception {
        nats.publish(name + "." + subject, Collections.nCopies(count, Published.of("{}")));
    }

    @Test
    void whatTheLimitsRemoveUnreadIsALossOnceTheConsumerExists() throws Exception {
        nats.client().jetStreamManagement().updateStream(stream().maxMessages(2).build());
        publishSome("a", 5);
        try (Feed feed = feed()) {
            assertThat(lossesUpTo(feed, 5)).isEmpty();
            publishSome("a", 5);
            assertThat(lossesUpTo(feed, 10)).containsExactly("6+3");
        }
        publishSome("a", 6);
        try (Feed feed = feed()) {
            assertThat(lossesUpTo(feed, 16)).containsExactly("11+4");
        }
    }

    @Test
    void whatAnotherPodReadsOrTheFilterSkipsIsNoLoss() throws Exception {
        nats.client().jetStreamManagement().updateStream(stream().maxMessages(2).build());
        try (Feed one = feed();
                Feed other = feed();
                Feed narrow =
                        source("consumer: narrow, subject: " + name + ".b").open()) {
            for (int round = 1; round <= 4; round++) {
                publishSome(round < 4 ? "a" : "b", 2);
                assertThat(lossesUpTo(round % 2 == 0 ? one : other, 2 * round)).isEmpty();
            }
            assertThat(lossesUpTo(narrow, 8)).isEmpty();
        }
    }

    @Test
    void aCollectorWithAKeyReadsOnlyUnderALease() throws Exception {
        publish("a", "{}");
        rig.apply(rig.source(name, open("subject: '" + name + ".>'") + ", event: {key: k}", ""));

        rig.awaitEvents(name, "succeeded", 1);
        assertThat(rig.hermes().log().lines())
                .anyMatch(line -> line.contains("taken the collector's lease") && line.contains(name));
    }

    @Test
    void aChangedSubjectGoesOnFromTheConsumersPlace() throws Exception {
        publish("a", "old");
        try (Feed feed = source("subject: " + name + ".a").open()) {
            take(feed, 1);
        }
        var server = nats.client().jetStreamManagement();
        eventually().until(() -> server.getConsumerInfo(name, "hermes-" + name).getNumAckPending() == 0);
        publish("b", "new");

        try (Feed feed = feed()) {
            assertThat(take(feed, 1)).map(Message::type).containsExactly(name + ".b");
        }
    }

    @Test
    void aConsumerThatCouldLoseMessagesAndASubjectOutsideItsStreamAreNamed() throws Exception {
        var givesUp = ConsumerConfiguration.builder().durable("theirs").maxDeliver(3);
        nats.client().jetStreamManagement().addOrUpdateConsumer(name, givesUp.build());

        assertThatThrownBy(source("consumer: theirs, subject: " + name + ".a")::open)
                .hasMessageContaining("max_deliver");
        assertThatThrownBy(source("subject: elsewhere, stream: " + name)::open)
                .hasMessageContaining("does not hold the subject elsewhere");
    }

    @Test
    void headersThatTheClientCannotReadAndTheLargestMessageBlockNothing() throws Exception {
        for (String headers :
                List.of("NATS/1.0\r\nRegion: 华东\r\nRegion: west\r\n\r\n", "NATS/1.0 404\r\nno colon\r\n\r\n")) {
            publishRaw(name + ".ünï", headers);
        }
        nats.client().jetStream().publish(name + ".large", new byte[4 << 20]);
        publish("last", "{}");

        try (Feed feed = feed()) {
            List<Message> all = take(feed, 4);
            assertThat(all)
                    .map(Message::type)
                    .containsExactly(name + ".ünï", name + ".ünï", name + ".large", name + ".last");
            assertThat(all.get(0).headers()).containsEntry("region", "华东, west");
            assertThat(all.get(1).body().asText()).isEqualTo("body");
        }
    }

    /** As clients in other languages can. */
    private void publishRaw(String subject, String headers) throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(),
                HostAndPort.fromString(nats.address()).getPort())) {
            int length = headers.getBytes(UTF_8).length;
            socket.getOutputStream()
                    .write("CONNECT {\"headers\":true}\r\nSUB answer 1\r\nHPUB %s answer %d %d\r\n%sbody\r\n"
                            .formatted(subject, length, length + 4, headers)
                            .getBytes(UTF_8));
            socket.setSoTimeout(30_000);
            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                            .lines()
                            .anyMatch(line -> line.contains("\"seq\"")))
                    .isTrue();
        }
    }

    @Test
    void anEventsTextStaysTextAndItsIdempotencyKeyIsTheMessageId() throws Exception {
        String executor = open("subject: '${payload.to}', headers: {note: '${payload.note}'}");
        rig.apply(Flows.flow(name, Flows.WEBHOOK + ", split: payload", executor, ""));

        rig.hermes().post("/hooks/" + name, """
                [{"to": "$JS.API.STREAM.DELETE.%1$s", "note": ""}, {"to": "%1$s.*", "note": ""},
                 {"to": "%1$s.a 0\\r\\nPUB x", "note": ""}, {"to": "%1$s.ü", "note": "ü\\r\\nNats-Rollup: all"}]""".formatted(name));

        assertThat(rig.awaitEvents(name, "dead", 3))
                .map(event -> event.path("reason").asText())
                .containsOnly("MessageRefused");
        Map<String, String> sent = Rig.awaitPublished(nats, name, 1).get(0).headers();
        assertThat(sent)
                .containsEntry("note", "%C3%BC%0D%0ANats-Rollup: all")
                .containsEntry("Nats-Msg-Id", sent.get("Idempotency-Key"));
        assertThat(nats.client().jetStreamManagement().getMessage(name, 1).getSubject())
                .isEqualTo(name + ".ü");
    }

    @Test
    void aFullStreamIsWaitedForAndNoSmallerMessageOfTheKeyPasses() throws Exception {
        var server = nats.client().jetStreamManagement();
        server.updateStream(
                stream().maxBytes(3000).discardPolicy(DiscardPolicy.New).build());
        String executor = open("subject: " + name + ".a") + Rig.QUICK_TO_RETRY;
        rig.apply(Flows.flow(
                name,
                Flows.WEBHOOK + ", split: payload, event: {key: k}",
                executor,
                "body: {text: '${payload.text}'}"));
        List<String> texts = List.of("1".repeat(1500), "2".repeat(1500), "3");

        rig.hermes()
                .post(
                        "/hooks/" + name,
                        Json.text(
                                texts.stream().map(text -> Map.of("text", text)).toList()));
        eventually()
                .until(() ->
                        rig.hermes().api("/events?collector=" + name).toString().contains("maximum bytes"));
        server.updateStream(stream().build());

        assertThat(Rig.awaitPublished(nats, name, 3)).map(Published::text).isEqualTo(texts);
    }

    @Test
    void anNkeyLogsInAndARightThatItLacksIsNamed() throws Exception {
        nats.addStream(StreamConfiguration.builder().name("open-" + name).subjects("open." + name));
        String secret = "---\napiVersion: v1\nkind: Secret\nmetadata: {name: nkey}\nstringData: {seed: "
                + Nats.NKEY_SEED + "}\n";
        String login = "credentialsSecretRef: {name: nkey, key: seed}, subject: ";
        String denied = rig.name("denied");
        rig.apply(secret
                + Flows.flow(name, Flows.WEBHOOK, open(login + "open." + name), "")
                + Flows.flow(denied, Flows.WEBHOOK, open(login + name + ".a"), ""));

        rig.hermes().post("/hooks/" + name, "{}");
        rig.hermes().post("/hooks/" + denied, "{}");

        rig.awaitEvents(name, "succeeded", 1);
        assertThat(rig.awaitAttempt(denied, "AccessDenied").path("message").asText())
                .contains(name + ".a");
    }
}
