package io.hermes.connectors.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.ServerNames;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.JedisURIHelper;

/** How to reach a Redis server and log in. */
final class RedisServer implements Broker {
    static final String BODY_FIELD = "body";
    static final String KEY_FIELD = "key";

    /**
     * Starts a script whose first key is a stream, and that must run at {@code maxmemory} because it leads to less.
     * Redis lets a script finish once it has written, and this write changes nothing. The flag {@code allow-oom} says
     * the same, but Redis 6.2 lacks it.
     */
    static final String EVEN_WHEN_FULL = "redis.call('XDEL', KEYS[1], '0-0')\n";

    private final HostAndPort address;
    private final DefaultJedisClientConfig.Builder settings;

    @SuppressWarnings("deprecation") // The options that replace a socket factory take key stores alone.
    RedisServer(
            String url, @Nullable String username, @Nullable SecretRef password, @Nullable Tls tls, Secrets secrets) {
        URI uri = URI.create(url);
        // URI finds no host in a name with an underscore, which Compose services have.
        var host = com.google.common.net.HostAndPort.fromString(uri.getAuthority());
        address = new HostAndPort(host.getHost(), host.getPortOrDefault(Protocol.DEFAULT_PORT));
        settings = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
                .database(JedisURIHelper.getDBIndex(uri))
                .user(username)
                .password(password == null ? null : secrets.text(password));
        if (JedisURIHelper.isRedisSSLScheme(uri)) {
            var checksHostName = new SSLParameters();
            checksHostName.setEndpointIdentificationAlgorithm("HTTPS");
            checksHostName.setServerNames(ServerNames.of(host.getHost()));
            settings.ssl(true)
                    .sslParameters(checksHostName)
                    .sslSocketFactory(TlsContexts.of(tls, secrets).getSocketFactory());
        }
    }

    HostAndPort address() {
        return address;
    }

    synchronized JedisClientConfig settings(Duration timeout) {
        return settings.timeoutMillis((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE))
                .build();
    }

    /** A command whose arguments are bytes, or anything else as text. */
    static CommandArguments command(Protocol.Command name, Object... arguments) {
        var command = new CommandArguments(name);
        for (Object argument : arguments) {
            command.add(
                    argument instanceof byte[] bytes
                            ? bytes
                            : argument.toString().getBytes(UTF_8));
        }
        return command;
    }

    /** Whether a command was refused because Redis has reached its {@code maxmemory}. */
    static boolean isFull(JedisDataException refusal) {
        return String.valueOf(refusal.getMessage()).startsWith("OOM");
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof JedisDataException) {
            return switch (String.valueOf(failure.getMessage()).split(" ", 2)[0]) {
                case "WRONGPASS", "NOAUTH" -> Fault.LOGIN;
                case "NOPERM" -> Fault.DENIED;
                case "LOADING", "READONLY", "MASTERDOWN" -> Fault.UNREACHABLE;
                default -> null;
            };
        }
        return failure instanceof JedisConnectionException ? Fault.UNREACHABLE : null;
    }

    @Override
    public List<String> hosts() {
        return List.of(address.getHost());
    }

    @Override
    public String toString() {
        return "Redis at " + address;
    }
}
