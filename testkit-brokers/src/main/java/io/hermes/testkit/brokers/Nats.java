package io.hermes.testkit.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.Message;
import io.nats.client.Options;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.StreamConfiguration;
import io.nats.client.impl.Headers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The {@code nats-server} on PATH, with JetStream. Hermes shows a certificate and a password, and the bare client neither. */
public final class Nats implements Broker {
    /** A user who logs in with an NKey, and may send only to subjects that start with {@code open}. */
    public static final String NKEY_SEED = "SUACSSL3UAHUDXKFSNVUZRF5UHPMWZ6BFDTJ7M6USDXIEDNPPQYYYCU3VY";

    private static final String NKEY = "UDXU4RCSJNZOIQHZNWXHXORDPRTGNJAHAHFRGZNEEJCPQTT2M7NLCNF4";
    private static final Duration ANSWER = Duration.ofSeconds(30);

    private final Path program = Programs.require("nats-server");
    private final ServerProcess server = new ServerProcess("nats");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final int port = Ports.free();
    private final Credentials credentials = new Credentials("nats-" + port);
    private final AtomicInteger topics = new AtomicInteger();
    private final AtomicLong ids = new AtomicLong();
    private @Nullable Connection client;
    private String password = Credentials.PASSWORD;

    /** Skips the test when the program is missing. */
    public Nats() {
        start();
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    private Options.Builder options() {
        return new Options.Builder()
                .server("nats://" + address())
                .noReconnect()
                .maxMessagesInOutgoingQueue(0)
                .dontForceFlushOnRequest()
                .errorListener(new ErrorListener() {});
    }

    /** The shared connection. */
    public synchronized Connection client() throws IOException, InterruptedException {
        if (client == null || client.getStatus() != Connection.Status.CONNECTED) {
            client = io.nats.client.Nats.connect(options().build());
        }
        return client;
    }

    private Path configure() {
        return server.write("nats.conf", """
                listen: %s
                max_payload: 4MB
                jetstream: {store_dir: "%s"}
                tls: {cert_file: "%3$s", key_file: "%3$s", ca_file: "%3$s", verify: true, timeout: 10}
                allow_non_tls: true
                no_auth_user: bare
                authorization: {timeout: 10, users: [
                  {user: bare, password: bare}
                  {user: %4$s, password: '%5$s'}
                  {nkey: %6$s, permissions: {publish: "open.>"}}
                ]}
                """.formatted(
                        address(),
                        server.folder(),
                        server.write("server.pem", certificate.keyPem() + certificate.pem()),
                        Credentials.USER,
                        password,
                        NKEY));
    }

    @Override
    public void start() {
        server.startQuiet(List.of(program.toString(), "-c", configure().toString()));
        eventually()
                .ignoreExceptions()
                .until(() -> client().jetStreamManagement().getStreamNames() != null);
    }

    @Override
    public long pid() {
        return server.pid();
    }

    @Override
    public void kill() {
        server.kill();
    }

    /** A stream and its one subject, of the same name. */
    @Override
    public String newTopic() {
        String topic = "topic" + topics.incrementAndGet();
        addStream(StreamConfiguration.builder().name(topic).subjects(topic));
        return topic;
    }

    public void addStream(StreamConfiguration.Builder stream) {
        try {
            client().jetStreamManagement().addStream(stream.build());
        } catch (IOException | InterruptedException | JetStreamApiException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void publish(String topic, List<Published> records) throws Exception {
        var stream = client().jetStream();
        List<Future<?>> answers = new ArrayList<>();
        for (Published record : records) {
            var headers = new Headers().put("Nats-Msg-Id", "bare-" + ids.incrementAndGet());
            record.headers().forEach(headers::put);
            answers.add(stream.publishAsync(topic, headers, record.body()));
        }
        for (Future<?> answer : answers) {
            answer.get(ANSWER.toSeconds(), SECONDS);
        }
    }

    /** Reads and acknowledges, with a consumer of its own. */
    @Override
    public List<Published> read(String topic) throws Exception {
        var consumer = client().getStreamContext(topic)
                .createOrUpdateConsumer(ConsumerConfiguration.builder().build());
        long count = consumer.getCachedConsumerInfo().getNumPending();
        List<Published> found = new ArrayList<>();
        while (found.size() < count) {
            try (var batch = consumer.fetchMessages((int) Math.min(200, count - found.size()))) {
                for (Message message; (message = batch.nextMessage()) != null; message.ack()) {
                    Map<String, String> headers = new HashMap<>();
                    if (message.hasHeaders()) {
                        message.getHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
                    }
                    found.add(new Published(message.getData(), null, headers));
                }
            }
        }
        client().jetStreamManagement().deleteConsumer(topic, consumer.getConsumerName());
        return found;
    }

    @Override
    public void lockOut(String password) {
        this.password = password;
        configure();
        // It cannot reload a configuration that has no_auth_user.
        kill();
        start();
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    @Override
    public String collector(String topic) {
        return "nats: {servers: ['%s'], username: %s, passwordSecretRef: %s, %s, subject: \"%s\"}"
                .formatted(address(), Credentials.USER, credentials.ref("password"), credentials.tls(), topic);
    }

    @Override
    public String executor(String topic) {
        return collector(topic);
    }

    @Override
    public String topicParams(String topic) {
        return "subject: \"" + topic + "\", ";
    }

    @Override
    public void close() {
        server.close();
    }
}
