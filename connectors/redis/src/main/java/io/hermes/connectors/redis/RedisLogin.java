package io.hermes.connectors.redis;

import io.hermes.runtime.net.ServerNames;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;

/** How to log in to a Redis server or a sentinel, wherever it is. */
final class RedisLogin {
    private final @Nullable String username;
    private final @Nullable String password;
    private final int database;
    private final @Nullable SSLContext tls;

    RedisLogin(@Nullable String username, @Nullable String password, int database, @Nullable SSLContext tls) {
        this.username = username;
        this.password = password;
        this.database = database;
        this.tls = tls;
    }

    @SuppressWarnings("deprecation") // The options that replace a socket factory take key stores alone.
    JedisClientConfig settings(HostAndPort address, Duration timeout) {
        var settings = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
                .database(database)
                .user(username)
                .password(password)
                .timeoutMillis((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
        if (tls != null) {
            var checksHostName = new SSLParameters();
            checksHostName.setEndpointIdentificationAlgorithm("HTTPS");
            checksHostName.setServerNames(ServerNames.of(address.getHost()));
            settings.ssl(true).sslParameters(checksHostName).sslSocketFactory(tls.getSocketFactory());
        }
        return settings.build();
    }

    ConnectionPool pool(HostAndPort address, Duration timeout) {
        var limits = new ConnectionPoolConfig();
        // The callers' threads are the limit.
        limits.setMaxTotal(-1);
        limits.setMaxIdle(-1);
        limits.setJmxEnabled(false);
        return new ConnectionPool(address, settings(address, timeout), limits);
    }
}
