package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.HELLO;
import static redis.clients.jedis.Protocol.Command.SENTINEL;

import com.google.common.collect.Comparators;
import io.hermes.runtime.net.HostGuard;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Asks the sentinels for the primary. The client's own support listens for their announcement, which comes when the former
 * primary has already taken writes that are lost, and connects to any address that they name.
 */
final class Sentinels implements Primary {
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(1);
    private static final Duration REST = Duration.ofSeconds(5);

    /** No sentinel gave an answer. The cause is that of the one which came closest. */
    static final class NoAnswerException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private NoAnswerException(HostAndPort sentinel, JedisException cause) {
            super("The sentinel at " + sentinel, cause);
        }
    }

    private final String name;
    private final HostGuard guard;
    private final List<Sentinel> sentinels;
    private volatile @Nullable HostAndPort known;

    Sentinels(String name, List<HostAndPort> servers, RedisLogin login, HostGuard guard, Duration timeout) {
        this.name = name;
        this.guard = guard;
        // Silent sentinels leave time for the rest.
        Duration each = Comparators.min(
                LONGEST_ANSWER, timeout.dividedBy(servers.size()).plusMillis(1));
        sentinels = servers.stream()
                .map(server -> new Sentinel(server, login.pool(server, each)))
                .toList();
    }

    @Override
    public HostAndPort address() throws IOException {
        HostAndPort address = known;
        if (address == null) {
            address = ask();
            known = address;
        }
        guard.checkHosts(List.of(address.getHost()));
        return address;
    }

    /** A former primary goes on taking writes until a sentinel tells it, and afterwards too if replicas are writable. */
    @Override
    public void confirm(HostAndPort address, Connection connection) throws IOException {
        // Unlike ROLE, HELLO needs no right.
        if (!"master".equals(fields(connection.executeCommand(command(HELLO))).get("role")) || !ask().equals(address)) {
            throw new IOException(address + " is no longer the primary");
        }
    }

    @Override
    public void forget() {
        known = null;
    }

    private HostAndPort ask() throws IOException {
        List<SentinelView> views = new ArrayList<>();
        NoAnswerException failure = null;
        List<Sentinel> rested = sentinels.stream().filter(Sentinel::hasRested).toList();
        for (Sentinel sentinel : rested.isEmpty() ? sentinels : rested) {
            try {
                views.add(sentinel.ask());
            } catch (JedisException e) {
                if (failure == null || !(e instanceof JedisConnectionException)) {
                    failure = new NoAnswerException(sentinel.address, e);
                }
            }
        }
        if (views.isEmpty() && failure != null) {
            throw failure;
        }
        return SentinelView.primary(views);
    }

    private static Map<String, String> fields(Object answer) {
        List<?> items = (List<?>) answer;
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i + 1 < items.size(); i += 2) {
            fields.put(text(items.get(i)), text(items.get(i + 1)));
        }
        return fields;
    }

    private static String text(Object item) {
        return item instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(item);
    }

    @Override
    public void close() {
        sentinels.forEach(sentinel -> sentinel.pool.close());
    }

    private final class Sentinel {
        final HostAndPort address;
        final ConnectionPool pool;
        private volatile long restsUntil = System.nanoTime();

        Sentinel(HostAndPort address, ConnectionPool pool) {
            this.address = address;
            this.pool = pool;
        }

        /** One that has failed is left out for a while, so that not every batch waits for it. */
        boolean hasRested() {
            return System.nanoTime() - restsUntil >= 0;
        }

        SentinelView ask() {
            try (Connection connection = pool.getResource()) {
                // Once a replica is promoted, the second names it, while the first still describes the former primary.
                connection.sendCommand(command(SENTINEL, "MASTER", name));
                connection.sendCommand(command(SENTINEL, "GET-MASTER-ADDR-BY-NAME", name));
                SentinelView view = view(connection.getMany(2));
                restsUntil = System.nanoTime();
                return view;
            } catch (JedisException e) {
                restsUntil = System.nanoTime() + REST.toNanos();
                pool.clear();
                throw e;
            }
        }

        private static SentinelView view(List<Object> answers) {
            for (Object answer : answers) {
                if (answer instanceof JedisException refusal) {
                    throw refusal;
                }
            }
            Map<String, String> state = fields(answers.get(0));
            List<?> named = (List<?>) answers.get(1);
            return new SentinelView(
                    new HostAndPort(text(named.get(0)), Integer.parseInt(text(named.get(1)))),
                    Long.parseLong(state.getOrDefault("config-epoch", "0")),
                    state.getOrDefault("flags", "").contains("failover_in_progress")
                            ? new HostAndPort(state.get("ip"), Integer.parseInt(state.getOrDefault("port", "0")))
                            : null);
        }
    }
}
