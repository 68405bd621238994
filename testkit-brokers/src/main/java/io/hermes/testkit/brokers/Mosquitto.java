package io.hermes.testkit.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperty;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mosquitto} on PATH, with an open port and one that wants a client certificate. MQTT keeps
 * messages only for sessions, so each topic has one for a collector and one for {@link #read}.
 */
public final class Mosquitto implements Broker {
    /** Hermes's user may not publish below this level. */
    public static final String FORBIDDEN = "forbidden";

    private static final int ANSWER_SECONDS = 30;

    private final Path program = Programs.require("mosquitto");
    private final Path passwordTool = Programs.require("mosquitto_passwd");
    private final ServerProcess server = new ServerProcess("mosquitto");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final int port = Ports.free();
    private final int securePort = Ports.free();
    private final Credentials credentials = new Credentials("mosquitto-" + port);
    private final AtomicInteger topics = new AtomicInteger();
    private final Map<String, Reader> readers = new ConcurrentHashMap<>();
    private final Mqtt5AsyncClient publisher = client("publisher");
    private String password = Credentials.PASSWORD;

    /** Skips the test when the program is missing. */
    public Mosquitto() {
        start();
    }

    /** The port that wants neither TLS nor a password. */
    public String url() {
        return "mqtt://127.0.0.1:" + port;
    }

    /** A client that is not yet connected. */
    public Mqtt5AsyncClient client(String id) {
        return Mqtt5Client.builder()
                .identifier(id)
                .serverHost("127.0.0.1")
                .serverPort(port)
                .buildAsync();
    }

    @Override
    public void start() {
        Path passwords = server.write("passwords", Credentials.USER + ":" + password + "\n");
        try {
            new ProcessBuilder(passwordTool.toString(), "-U", passwords.toString())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // After a restart, only a pattern in the ACL applies to a session without a user.
        Path settings = server.write("mosquitto.conf", """
                user %s
                persistence true
                persistence_location %s/
                max_queued_messages 1000000
                max_packet_size 20000000
                set_tcp_nodelay true
                listener %d 127.0.0.1
                allow_anonymous true
                listener %d 127.0.0.1
                cafile %5$s
                certfile %5$s
                keyfile %5$s
                require_certificate true
                password_file %6$s
                acl_file %7$s
                """.formatted(
                System.getProperty("user.name"),
                server.folder(),
                port,
                securePort,
                server.write("server.pem", certificate.keyPem() + certificate.pem()),
                passwords,
                server.write(
                        "acl",
                        "pattern readwrite #\nuser %s\ntopic deny %s/#\n".formatted(Credentials.USER, FORBIDDEN))));
        server.startQuiet(List.of(program.toString(), "-c", settings.toString()));
        eventually()
                .ignoreExceptions()
                .until(() -> publisher.getState().isConnected()
                        || publisher.connect().join() != null);
    }

    @Override
    public long pid() {
        return server.pid();
    }

    /** Stops it in good order, because only then does it save all that it has acknowledged. */
    @Override
    public void kill() {
        server.stop();
        eventually().until(() -> !publisher.getState().isConnected());
    }

    @Override
    public String newTopic() {
        String topic = "topic" + topics.incrementAndGet();
        subscribe(clientId(topic), topic);
        subscribe("reader-" + topic, topic, topic + "/end");
        return topic;
    }

    /** The session that waits for the topic's collector. */
    public static String clientId(String topic) {
        return "collector-" + topic;
    }

    private void subscribe(String id, String... filters) {
        Mqtt5AsyncClient client = client(id);
        // It does not save a session that began with a clean start.
        client.connectWith().cleanStart(false).noSessionExpiry().send().join();
        for (String filter : filters) {
            client.subscribeWith()
                    .topicFilter(filter)
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .send()
                    .join();
        }
        client.disconnect().join();
    }

    @Override
    public void publish(String topic, List<Published> records) throws Exception {
        publishAll(records.stream()
                .map(record -> {
                    var properties = record.headers().entrySet().stream()
                            .map(header -> Mqtt5UserProperty.of(header.getKey(), header.getValue()))
                            .toList();
                    return Mqtt5Publish.builder()
                            .topic(topic)
                            .qos(MqttQos.AT_LEAST_ONCE)
                            .userProperties(Mqtt5UserProperties.of(properties))
                            .payload(record.body())
                            .build();
                })
                .toList());
    }

    public void publishAll(List<Mqtt5Publish> messages) throws Exception {
        for (var answer : messages.stream().map(publisher::publish).toList()) {
            Optional<Throwable> failure = answer.get(ANSWER_SECONDS, SECONDS).getError();
            if (failure.isPresent()) {
                throw new IOException(failure.get());
            }
        }
    }

    @Override
    public List<Published> read(String topic) throws Exception {
        return readers.computeIfAbsent(topic, Reader::new).all();
    }

    /** Takes what a topic's session holds, up to a mark that it sends after it. */
    private final class Reader {
        private final String topic;
        private final BlockingQueue<Mqtt5Publish> arrived = new LinkedBlockingQueue<>();
        private final List<Published> found = new ArrayList<>();
        private @Nullable Mqtt5AsyncClient client;

        Reader(String topic) {
            this.topic = topic;
        }

        synchronized List<Published> all() throws Exception {
            if (client == null || !client.getState().isConnected()) {
                client = client("reader-" + topic);
                client.publishes(MqttGlobalPublishFilter.ALL, arrived::add);
                client.connectWith().cleanStart(false).noSessionExpiry().send().join();
            }
            Published mark = Published.of(UUID.randomUUID().toString());
            publish(topic + "/end", List.of(mark));
            while (true) {
                Mqtt5Publish next = requireNonNull(arrived.poll(ANSWER_SECONDS, SECONDS), "the mark did not come");
                if (next.getTopic().toString().equals(topic)) {
                    found.add(published(next));
                } else if (Arrays.equals(next.getPayloadAsBytes(), mark.body())) {
                    return List.copyOf(found);
                }
            }
        }
    }

    private static Published published(Mqtt5Publish message) {
        Map<String, String> headers = new HashMap<>();
        message.getUserProperties()
                .asList()
                .forEach(each ->
                        headers.put(each.getName().toString(), each.getValue().toString()));
        message.getContentType().ifPresent(type -> headers.put("content-type", type.toString()));
        return new Published(message.getPayloadAsBytes(), null, headers);
    }

    @Override
    public void lockOut(String password) {
        this.password = password;
        kill();
        start();
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    private String login() {
        return "url: 'mqtts://127.0.0.1:%d', username: %s, passwordSecretRef: %s, %s"
                .formatted(securePort, Credentials.USER, credentials.ref("password"), credentials.tls());
    }

    @Override
    public String collector(String topic) {
        return "mqtt: {%s, topics: [\"%s\"], clientId: %s}".formatted(login(), topic, clientId(topic));
    }

    @Override
    public String executor(String topic) {
        return "mqtt: {%s, topic: \"%s\"}".formatted(login(), topic);
    }

    @Override
    public Names names(String topic, String key) {
        return new Names("[0-9a-f-]{36}/[0-9]+", topic, key);
    }

    @Override
    public void close() {
        server.close();
    }
}
