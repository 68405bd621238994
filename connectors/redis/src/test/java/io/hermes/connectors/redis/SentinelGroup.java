package io.hermes.connectors.redis;

import static io.hermes.testkit.Endpoints.eventually;

import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import io.hermes.testkit.SelfSigned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** A real primary, its replica and three sentinels on loopback. All speak only TLS, and the sentinels have their own login. */
final class SentinelGroup implements AutoCloseable {
    final SelfSigned certificate;
    final List<Integer> servers = List.of(Ports.free(), Ports.free());
    final List<Integer> sentinels = List.of(Ports.free(), Ports.free(), Ports.free());

    private final Path program = Programs.require("redis-server");
    private final Path folder;
    private final SSLContext tls;
    private final Map<Integer, Process> processes = new HashMap<>();

    SentinelGroup(Path folder) throws Exception {
        this.folder = folder;
        certificate = SelfSigned.in(folder, "IP:127.0.0.1");
        tls = certificate.context();
    }

    void start() throws IOException {
        String server = "requirepass of-servers\nmasterauth of-servers\nrepl-diskless-sync-delay 0\nsave \"\"\n";
        start(servers.get(0), server);
        start(servers.get(1), server + "replicaof 127.0.0.1 " + servers.get(0));
        awaitReplica(servers.get(1));
        for (int port : sentinels) {
            start(port, """
                    requirepass of-sentinels
                    user watcher on >of-watcher +sentinel|master +sentinel|get-master-addr-by-name
                    sentinel monitor shop 127.0.0.1 %d 2
                    sentinel auth-pass shop of-servers
                    sentinel down-after-milliseconds shop 2000
                    sentinel failover-timeout shop 4000
                    """.formatted(servers.get(0)), "--sentinel");
        }
        for (int port : sentinels) {
            eventually().ignoreExceptions().until(() -> {
                try (Jedis sentinel = client(port)) {
                    Map<String, String> known = sentinel.sentinelMaster("shop");
                    return known.get("num-slaves").equals("1")
                            && known.get("num-other-sentinels").equals("2");
                }
            });
        }
    }

    private void start(int port, String settings, String... options) throws IOException {
        Path own = Files.createDirectory(folder.resolve("on" + port));
        Path file = Files.writeString(own.resolve("redis.conf"), """
                bind 127.0.0.1
                port 0
                tls-port %d
                tls-cert-file %2$s/tls.crt
                tls-key-file %2$s/tls.key
                tls-ca-cert-file %2$s/tls.crt
                tls-replication yes
                """.formatted(port, folder) + settings);
        List<String> command = new ArrayList<>(List.of(program.toString(), file.toString()));
        command.addAll(List.of(options));
        processes.put(
                port,
                new ProcessBuilder(command)
                        .directory(own.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(own.resolve("log").toFile())
                        .start());
    }

    void awaitReplica(int port) {
        eventually().ignoreExceptions().until(() -> {
            try (Jedis replica = client(port)) {
                return replica.info("replication").contains("master_link_status:up");
            }
        });
    }

    Jedis client(int port) {
        var address = new HostAndPort("127.0.0.1", port);
        var login = new RedisLogin(null, sentinels.contains(port) ? "of-sentinels" : "of-servers", 0, tls);
        return new Jedis(address, login.settings(address, Duration.ofSeconds(30)));
    }

    /** As the last sentinel knows it. */
    int primary() {
        try (Jedis sentinel = client(sentinels.get(2))) {
            return Integer.parseInt(sentinel.sentinelGetMasterAddrByName("shop").get(1));
        }
    }

    int replica() {
        return servers.get(1 - servers.indexOf(primary()));
    }

    /** The kind's entry in a spec, whose Secret is {@code redis}. */
    String spec(String more) {
        String tls =
                "tls: {caSecretRef: {name: redis, key: crt}, certSecretRef: {name: redis, key: crt}, keySecretRef: {name: redis, key: key}}";
        return ("redis: {url: 'rediss://shop', passwordSecretRef: {name: redis, key: server}, %s, sentinel: {servers: %s,"
                        + " username: watcher, passwordSecretRef: {name: redis, key: sentinel}, %1$s}, %s}")
                .formatted(
                        tls,
                        sentinels.stream()
                                .map(port -> "'127.0.0.1:" + port + "'")
                                .toList(),
                        more);
    }

    Map<String, String> secret() throws IOException {
        return Map.of(
                "server",
                "of-servers",
                "sentinel",
                "of-watcher",
                "crt",
                certificate.certificate(),
                "key",
                certificate.key());
    }

    long pid(int port) {
        return processes.get(port).pid();
    }

    void kill(int port) {
        processes.get(port).destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        processes.keySet().forEach(this::kill);
    }
}
