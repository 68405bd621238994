package io.hermes.connectors.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.hermes.crds.RedisSentinel;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.HostGuard;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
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

    // With sentinels, its host is the primary's name.
    private final HostAndPort address;
    private final RedisLogin login;
    private final List<HostAndPort> sentinels;
    private final @Nullable RedisLogin sentinelLogin;
    private final HostGuard guard;

    RedisServer(
            String url,
            @Nullable String username,
            @Nullable SecretRef password,
            @Nullable Tls tls,
            @Nullable RedisSentinel sentinel,
            Secrets secrets,
            HostGuard guard) {
        URI uri = URI.create(url);
        // URI finds no host in a name with an underscore, which Compose services have.
        address = address(uri.getAuthority());
        login = new RedisLogin(
                username,
                password == null ? null : secrets.text(password),
                JedisURIHelper.getDBIndex(uri),
                JedisURIHelper.isRedisSSLScheme(uri) ? TlsContexts.of(tls, secrets) : null);
        sentinels = sentinel == null
                ? List.of()
                : sentinel.servers().stream().map(RedisServer::address).toList();
        sentinelLogin = sentinel == null ? null : login(sentinel, secrets);
        this.guard = guard;
    }

    private static HostAndPort address(String server) {
        var parsed = com.google.common.net.HostAndPort.fromString(server);
        return new HostAndPort(parsed.getHost(), parsed.getPortOrDefault(Protocol.DEFAULT_PORT));
    }

    private static RedisLogin login(RedisSentinel sentinel, Secrets secrets) {
        return new RedisLogin(
                sentinel.username(),
                sentinel.passwordSecretRef() == null ? null : secrets.text(sentinel.passwordSecretRef()),
                0,
                sentinel.tls() == null ? null : TlsContexts.of(sentinel.tls(), secrets));
    }

    RedisLogin login() {
        return login;
    }

    /** For the caller to close. */
    Primary primary(Duration timeout) {
        return sentinelLogin == null
                ? () -> address
                : new Sentinels(address.getHost(), sentinels, sentinelLogin, guard, timeout);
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
        return failure instanceof JedisConnectionException || failure instanceof Sentinels.NoAnswerException
                ? Fault.UNREACHABLE
                : null;
    }

    /** Names the sentinel where it was not the primary that failed, since each has a login of its own. */
    @Override
    public Trouble trouble(Throwable failure) {
        return failure instanceof Sentinels.NoAnswerException
                ? fault(failure)
                        .trouble(
                                String.valueOf(failure.getMessage()),
                                String.valueOf(Throwables.getRootCause(failure).getMessage()))
                : Broker.super.trouble(failure);
    }

    /** Whatever keeps the sentinels from answering is no fault of an event's. */
    @Override
    public Outcome outcome(Throwable failure) {
        Trouble trouble = trouble(failure);
        return failure instanceof Sentinels.NoAnswerException
                ? Outcome.unreachable(trouble.reason(), trouble.message())
                : Broker.super.outcome(failure);
    }

    @Override
    public List<String> hosts() {
        return (sentinels.isEmpty() ? List.of(address) : sentinels)
                .stream().map(HostAndPort::getHost).toList();
    }

    @Override
    public String toString() {
        return sentinels.isEmpty()
                ? "Redis at " + address
                : "The Redis primary " + address.getHost() + " of the sentinels " + sentinels;
    }
}
