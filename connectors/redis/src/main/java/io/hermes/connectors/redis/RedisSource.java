package io.hermes.connectors.redis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.RedisCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.net.HostGuard;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** Consumes a Redis stream or list. */
public final class RedisSource implements Source {
    private static final Duration ANSWER = Duration.ofSeconds(5);

    private final RedisCollector spec;
    private final RedisServer server;
    private final String group;

    public RedisSource(String name, RedisCollector spec, Secrets secrets) {
        this(name, spec, secrets, HostGuard.NONE);
    }

    RedisSource(String name, RedisCollector spec, Secrets secrets, HostGuard guard) {
        this.spec = spec;
        server = new RedisServer(
                spec.url(), spec.username(), spec.passwordSecretRef(), spec.tls(), spec.sentinel(), secrets, guard);
        group = requireNonNullElse(spec.group(), "hermes-" + name);
    }

    @Override
    public Feed open() throws IOException {
        Primary primary = server.primary(ANSWER);
        try {
            HostAndPort address = primary.address();
            var connection = new Connection(address, server.login().settings(address, ANSWER));
            return new PrimaryFeed(feed(connection), primary, address, connection);
        } catch (IOException | RuntimeException e) {
            primary.close();
            throw e;
        }
    }

    private Feed feed(Connection connection) {
        return spec.list() != null
                ? new ListFeed(connection, spec.list(), spec.contentType())
                : new StreamFeed(connection, requireNonNull(spec.stream()), group, spec.contentType());
    }

    @Override
    public List<String> hosts() {
        return server.hosts();
    }

    @Override
    public Trouble explain(Exception failure) {
        return server.trouble(failure);
    }
}
