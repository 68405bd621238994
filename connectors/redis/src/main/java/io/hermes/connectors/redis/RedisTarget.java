package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.BODY_FIELD;
import static io.hermes.connectors.redis.RedisServer.KEY_FIELD;
import static io.hermes.connectors.redis.RedisServer.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.EXEC;
import static redis.clients.jedis.Protocol.Command.LPUSH;
import static redis.clients.jedis.Protocol.Command.MULTI;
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
import io.hermes.runtime.net.HostGuard;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;

/** Appends to a Redis list or stream, a batch in one round trip. */
final class RedisTarget implements Target {
    private final RedisServer server;
    private final BrokerTemplates templates;
    private final boolean list;

    RedisTarget(RedisExecutor spec, Secrets secrets, HostGuard guard) {
        server = new RedisServer(
                spec.url(), spec.username(), spec.passwordSecretRef(), spec.tls(), spec.sentinel(), secrets, guard);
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
        return new Client(new PrimaryPool(server, timeout));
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
        private final PrimaryPool pool;
        private volatile boolean mayUseTransactions;

        Client(PrimaryPool pool) {
            this.pool = pool;
        }

        @Override
        public List<Outcome> send(String topic, List<Outgoing> messages) throws IOException {
            List<CommandArguments> commands =
                    messages.stream().map(RedisTarget.this::append).toList();
            boolean inOrder = messages.size() > 1 && messages.stream().anyMatch(message -> message.turn() != null);
            return pool
                    .ask((connection, others) ->
                            inOrder ? inOrder(connection, others, commands) : pipeline(connection, commands))
                    .stream()
                    .map(RedisTarget.this::outcome)
                    .toList();
        }

        private static List<Object> pipeline(Connection connection, List<CommandArguments> commands) {
            commands.forEach(connection::sendCommand);
            return connection.getMany(commands.size());
        }

        /** A Redis that is nearly full may refuse one command of a pipeline and take the next. It refuses a transaction whole. */
        private List<Object> inOrder(Connection connection, ConnectionPool others, List<CommandArguments> commands) {
            if (!mayUseTransactions) {
                List<Object> tried = pipeline(connection, List.of(command(MULTI), command(EXEC)));
                if (tried.stream().anyMatch(Exception.class::isInstance)) {
                    connection.setBroken(); // It may be left in a transaction.
                    try (Connection other = others.getResource()) {
                        return oneByOne(other, commands);
                    }
                }
                mayUseTransactions = true;
            }
            connection.sendCommand(command(MULTI));
            commands.forEach(connection::sendCommand);
            connection.sendCommand(command(EXEC));
            List<Object> answers = connection.getMany(commands.size() + 2);
            if (answers.get(0) instanceof Exception) {
                mayUseTransactions = false; // The right has just been withdrawn, so the commands ran singly.
                return answers.subList(1, commands.size() + 1);
            } else if (answers.get(commands.size() + 1) instanceof List<?> results) {
                return new ArrayList<>(results);
            }
            connection.setBroken();
            mayUseTransactions = false;
            Object cause = answers.stream()
                    .filter(Exception.class::isInstance)
                    .findFirst()
                    .orElseThrow();
            return Collections.nCopies(commands.size(), cause);
        }

        /** For a user who may not use transactions. The first refusal stands for all that follow it. */
        private static List<Object> oneByOne(Connection connection, List<CommandArguments> commands) {
            List<Object> answers = new ArrayList<>();
            Object last = "";
            for (CommandArguments command : commands) {
                last = last instanceof Exception
                        ? last
                        : pipeline(connection, List.of(command)).get(0);
                answers.add(last);
            }
            return answers;
        }

        @Override
        public void probe() throws Exception {
            // A user that may not PING has still logged in.
            if (pool.ask((connection, others) -> pipeline(connection, List.of(command(PING))))
                                    .get(0)
                            instanceof Exception refusal
                    && server.fault(refusal) != Fault.DENIED) {
                throw refusal;
            }
        }

        @Override
        public void close() {
            pool.close();
        }
    }
}
