package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Response;
import redis.clients.jedis.params.XAddParams;

/** The {@code redis-server} on PATH, with an open port and one that wants a client certificate and a password. */
public final class Redis implements Broker {
    /** What a topic is. A list keeps neither keys nor headers. */
    public enum Structure {
        LIST,
        STREAM
    }

    private final Path program = Programs.require("redis-server");
    private final ServerProcess server = new ServerProcess("redis");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final int port = Ports.free();
    private final int securePort = Ports.free();
    private final Credentials credentials = new Credentials("redis-" + port);
    private final AtomicInteger topics = new AtomicInteger();
    private final Structure structure;
    private @Nullable Jedis publisher;
    private String password = Credentials.PASSWORD;

    /** Skips the test when the program is missing. */
    public Redis(Structure structure) {
        this.structure = structure;
        start();
    }

    /** The port that wants neither TLS nor a password. */
    public String url() {
        return "redis://127.0.0.1:" + port;
    }

    /** A new connection, for the caller to close. */
    public Jedis client() {
        var settings = DefaultJedisClientConfig.builder().resp2().timeoutMillis(30_000);
        return new Jedis(new HostAndPort("127.0.0.1", port), settings.build());
    }

    @Override
    public void start() {
        Path settings = server.write("redis.conf", """
                bind 127.0.0.1
                port %d
                tls-port %d
                tls-cert-file %3$s
                tls-key-file %3$s
                tls-ca-cert-file %3$s
                user %4$s on #%5$s ~* +@all
                # Each write reaches the file before its answer, which is enough to survive a kill.
                appendonly yes
                appendfsync no
                auto-aof-rewrite-percentage 0
                save ""
                """.formatted(
                        port,
                        securePort,
                        server.write("server.pem", certificate.keyPem() + certificate.pem()),
                        Credentials.USER,
                        Hashing.sha256().hashString(password, UTF_8)));
        server.start(List.of(program.toString(), settings.toString()), ".*Ready to accept connections.*");
    }

    @Override
    public long pid() {
        return server.pid();
    }

    @Override
    public void kill() {
        server.kill();
        synchronized (this) {
            publisher = null;
        }
    }

    @Override
    public String newTopic() {
        return "topic" + topics.incrementAndGet();
    }

    @Override
    public synchronized void publish(String topic, List<Published> records) {
        if (publisher == null || publisher.isBroken()) {
            publisher = client();
        }
        List<Response<?>> answers = new ArrayList<>();
        try (var pipeline = publisher.pipelined()) {
            for (Published record : records) {
                answers.add(
                        structure == Structure.LIST
                                ? pipeline.lpush(bytes(topic), record.body())
                                : pipeline.xadd(bytes(topic), XAddParams.xAddParams(), fields(record)));
            }
        }
        // A refusal, such as LOADING after a restart, is thrown only when its answer is read.
        answers.forEach(Response::get);
    }

    private static IdentityHashMap<byte[], byte[]> fields(Published record) {
        var fields = new IdentityHashMap<byte[], byte[]>();
        fields.put(bytes("body"), record.body());
        if (record.key() != null) {
            fields.put(bytes("key"), bytes(record.key()));
        }
        record.headers().forEach((name, value) -> fields.put(bytes(name), bytes(value)));
        return fields;
    }

    @Override
    public List<Published> read(String topic) {
        List<Published> found = new ArrayList<>();
        try (Jedis client = client()) {
            if (structure == Structure.LIST) {
                client.lrange(bytes(topic), 0, -1).forEach(body -> found.add(new Published(body, null, Map.of())));
                Collections.reverse(found);
            } else {
                client.xrange(bytes(topic), bytes("-"), bytes("+"))
                        .forEach(entry -> found.add(published((List<?>) ((List<?>) entry).get(1))));
            }
        }
        return found;
    }

    private static Published published(List<?> fields) {
        byte[] body = null;
        Map<String, String> headers = new HashMap<>();
        for (int i = 0; i < fields.size(); i += 2) {
            String name = new String((byte[]) fields.get(i), UTF_8);
            if (name.equals("body")) {
                body = (byte[]) fields.get(i + 1);
            } else {
                headers.put(name, new String((byte[]) fields.get(i + 1), UTF_8));
            }
        }
        return new Published(requireNonNull(body), headers.remove("key"), headers);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @Override
    public void lockOut(String password) {
        try (Jedis client = client()) {
            client.aclSetUser(Credentials.USER, "resetpass", ">" + password);
        }
        this.password = password;
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    @Override
    public String collector(String topic) {
        return "redis: {url: \"rediss://127.0.0.1:%d\", username: %s, passwordSecretRef: %s, %s, %s: \"%s\"}"
                .formatted(
                        securePort,
                        Credentials.USER,
                        credentials.ref("password"),
                        credentials.tls(),
                        structure == Structure.LIST ? "list" : "stream",
                        topic);
    }

    @Override
    public String executor(String topic) {
        return collector(topic);
    }

    @Override
    public void close() {
        server.close();
    }
}
