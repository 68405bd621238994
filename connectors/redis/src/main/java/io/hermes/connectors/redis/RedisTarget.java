package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.BODY_FIELD;
import static io.hermes.connectors.redis.RedisServer.KEY_FIELD;
import static io.hermes.connectors.redis.RedisServer.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.LPUSH;
import static redis.clients.jedis.Protocol.Command.PING;
import static redis.clients.jedis.Protocol.Command.XADD;

import io.hermes.crds.executor.RedisExecutor;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** Appends to a Redis list or stream, a batch in one round trip. */
final class RedisTarget implements Target {
    private final RedisServer server;
    private final BrokerTemplates templates;
    private final boolean list;

    RedisTarget(RedisExecutor spec, Secrets secrets) {
        server = new RedisServer(spec.url(), spec.username(), spec.passwordSecretRef(), spec.tls(), secrets);
        list = spec.list() != null;
        templates = RedisExecutorKind.templates(spec);
    }

    @Override
    public Broker broker() {
        return server;
    }

    @Override
    public Outgoing render(Call call) {
        return Outgoing.of(templates, call, call.body());
    }

    @Override
    public Producer connect(Duration timeout) {
        var limits = new ConnectionPoolConfig();
        // The executor's threads are the limit.
        limits.setMaxTotal(-1);
        limits.setMaxIdle(-1);
        limits.setJmxEnabled(false);
        return new Client(new ConnectionPool(server.address(), server.settings(timeout), limits));
    }

    private CommandArguments append(Outgoing message) {
        if (list) {
            return command(LPUSH, message.topic(), message.body());
        }
        var entry = command(XADD, message.topic(), "*", BODY_FIELD, message.body());
        if (!message.key().isEmpty()) {
            entry.add(KEY_FIELD).add(message.key());
        }
        message.headers().forEach((name, value) -> {
            if (!name.equals(BODY_FIELD)) {
                entry.add(name).add(value);
            }
        });
        return entry;
    }

    private Outcome outcome(Object answer) {
        if (answer instanceof Exception refusal) {
            return server.outcome(refusal);
        }
        return Outcome.succeeded(Json.write(
                answer instanceof byte[] id ? Map.of("id", new String(id, UTF_8)) : Map.of("length", answer)));
    }

    private final class Client implements Producer {
        private final ConnectionPool pool;

        Client(ConnectionPool pool) {
            this.pool = pool;
        }

        @Override
        public List<Outcome> send(String topic, List<Outgoing> messages) {
            return ask(messages.stream().map(RedisTarget.this::append).toList()).stream()
                    .map(RedisTarget.this::outcome)
                    .toList();
        }

        @Override
        public void probe() throws Exception {
            // A user that may not PING has still logged in.
            if (ask(List.of(command(PING))).get(0) instanceof Exception refusal
                    && server.fault(refusal) != Fault.DENIED) {
                throw refusal;
            }
        }

        private List<Object> ask(List<CommandArguments> commands) {
            try (Connection connection = pool.getResource()) {
                commands.forEach(connection::sendCommand);
                List<Object> answers = connection.getMany(commands.size());
                if (answers.get(0) instanceof Exception refusal && server.fault(refusal) == Fault.UNREACHABLE) {
                    // After a failover, only a new connection finds the primary.
                    connection.setBroken();
                    pool.clear();
                }
                return answers;
            } catch (JedisConnectionException e) {
                // The idle connections are as dead as this one.
                pool.clear();
                throw e;
            }
        }

        @Override
        public void close() {
            pool.close();
        }
    }
}
