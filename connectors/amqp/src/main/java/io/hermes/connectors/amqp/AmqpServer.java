package io.hermes.connectors.amqp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.observe.Logs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** How to reach a RabbitMQ server and log in, and what its failures mean. */
final class AmqpServer implements Broker {
    static {
        // The client repeats, at every attempt to reconnect, what Hermes says once and with its cause.
        Logs.quieten("com.rabbitmq");
    }

    private static final String BLOCKED = "BrokerBlocked";
    private static final int HEARTBEAT_SECONDS = 10;

    /** The server has stopped reading from publishers, because it is short of memory or disk. */
    static final class BlockedException extends IOException {
        private static final long serialVersionUID = 1;

        BlockedException(String reason) {
            super(reason);
        }
    }

    /** What the server said when it closed a channel or a connection. */
    record Reply(int code, String text) {
        static Optional<Reply> in(Throwable failure) {
            Object said = Throwables.getRootCause(failure) instanceof ShutdownSignalException closed
                    ? closed.getReason()
                    : null;
            if (said instanceof AMQP.Channel.Close close) {
                return Optional.of(new Reply(close.getReplyCode(), close.getReplyText()));
            }
            return said instanceof AMQP.Connection.Close close
                    ? Optional.of(new Reply(close.getReplyCode(), close.getReplyText()))
                    : Optional.empty();
        }
    }

    private final String name;
    private final AmqpUrl url;
    private final ConnectionFactory settings = new ConnectionFactory();

    AmqpServer(
            String name,
            String url,
            @Nullable String username,
            @Nullable SecretRef password,
            @Nullable Tls tls,
            Secrets secrets) {
        this.name = name;
        this.url = AmqpUrl.parse(url);
        settings.setHost(this.url.address().getHost());
        settings.setPort(this.url.address().getPort());
        settings.setVirtualHost(this.url.virtualHost());
        if (username != null && password != null) {
            settings.setUsername(username);
            settings.setPassword(secrets.text(password));
        }
        if (this.url.secure()) {
            settings.useSslProtocol(TlsContexts.of(tls, secrets));
        }
        // The client's own recovery would hide an outage, and would not ask the host guard.
        settings.setAutomaticRecoveryEnabled(false);
        settings.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        // The client hangs up on a larger message, which would then block its queue. No server allows more than this.
        settings.setMaxInboundMessageBodySize((512 << 20) + 1);
        settings.setThreadFactory(Threads.named("amqp-" + name));
    }

    /** Opens a connection on which each answer may take this long. */
    AmqpConnection connect(Duration timeout) throws IOException, TimeoutException {
        return new AmqpConnection(settings.clone(), "hermes " + name, timeout);
    }

    @Override
    public Fault fault(Throwable failure) {
        // The client wraps every refusal in an IOException, which would read as an outage.
        return requireNonNullElse(recognise(Throwables.getRootCause(failure)), Broker.super.fault(failure));
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof AuthenticationFailureException) {
            return Fault.LOGIN;
        }
        if (failure instanceof ShutdownSignalException) {
            return Reply.in(failure).map(AmqpServer::fault).orElse(Fault.UNREACHABLE);
        }
        return failure instanceof TimeoutException ? Fault.UNREACHABLE : null;
    }

    private static Fault fault(Reply reply) {
        return switch (reply.code()) {
            case AMQP.ACCESS_REFUSED, AMQP.NOT_ALLOWED, AMQP.RESOURCE_LOCKED -> Fault.DENIED;
            case AMQP.NOT_FOUND -> Fault.NO_TOPIC;
            case AMQP.CONNECTION_FORCED -> Fault.UNREACHABLE;
            default -> Fault.OTHER;
        };
    }

    @Override
    public Trouble trouble(Throwable failure) {
        if (failure instanceof BlockedException) {
            return new Trouble(
                    BLOCKED,
                    "%s takes no messages, because it is %s. Consume from its queues, or give it more."
                            .formatted(this, failure.getMessage()));
        }
        return Reply.in(failure)
                .map(reply -> fault(reply).trouble(this, reply.text()))
                .orElseGet(() -> Broker.super.trouble(failure));
    }

    @Override
    public Outcome outcome(Throwable failure) {
        if (failure instanceof BlockedException) {
            return Outcome.unavailable(BLOCKED, trouble(failure).message());
        }
        return Reply.in(failure)
                .map(reply -> fault(reply).outcome(this, reply.text()))
                .orElseGet(() -> Broker.super.outcome(failure));
    }

    @Override
    public List<String> hosts() {
        return List.of(url.address().getHost());
    }

    @Override
    public String toString() {
        return "RabbitMQ at " + url.address();
    }
}
