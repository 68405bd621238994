package io.hermes.connectors.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hermes.aws.AwsLogin;
import io.hermes.crds.Sasl;
import io.hermes.crds.Tls;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.observe.Logs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** How to reach a Kafka cluster and log in. */
final class KafkaCluster implements Broker {
    static {
        // The client repeats, at every attempt to reconnect, what Hermes says once and with its cause.
        Logs.quieten("org.apache.kafka");
    }

    private final Map<String, Object> settings = new HashMap<>();
    private final List<String> hosts;
    private final @Nullable Bearer bearer;

    KafkaCluster(
            String name,
            List<String> servers,
            @Nullable Tls tls,
            @Nullable Sasl sasl,
            Secrets secrets,
            Supplier<HttpConnections> connections) {
        hosts = new ArrayList<>(Broker.hostsOf(servers));
        settings.put("bootstrap.servers", String.join(",", servers));
        settings.put("client.id", "hermes-" + name);
        settings.put("security.protocol", (sasl == null ? "" : "SASL_") + (tls == null ? "PLAINTEXT" : "SSL"));
        settings.put("metric.reporters", List.of());
        settings.put("enable.metrics.push", false);
        if (tls != null) {
            useTls(tls, secrets);
        }
        bearer = sasl == null
                ? null
                : switch (sasl.mechanism()) {
                    case OAuth -> new OAuthBearer(sasl, secrets, connections);
                    case AwsIam -> new IamBearer(new AwsLogin(sasl.aws(), hosts.get(0), secrets, connections));
                    case Plain, ScramSha256, ScramSha512 -> null;
                };
        if (bearer != null) {
            settings.putAll(BearerCallbacks.settings(bearer));
            hosts.addAll(bearer.hosts());
        } else if (sasl != null) {
            logIn(sasl, secrets);
        }
    }

    private void useTls(Tls tls, Secrets secrets) {
        settings.put("ssl.engine.factory.class", ContextEngines.class);
        settings.put(ContextEngines.CONTEXT, TlsContexts.of(tls, secrets));
    }

    private void logIn(Sasl sasl, Secrets secrets) {
        settings.put(
                "sasl.mechanism",
                switch (sasl.mechanism()) {
                    case ScramSha256 -> "SCRAM-SHA-256";
                    case ScramSha512 -> "SCRAM-SHA-512";
                    default -> "PLAIN";
                });
        String module = sasl.mechanism() == Sasl.Mechanism.Plain ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
        settings.put(
                "sasl.jaas.config",
                "org.apache.kafka.common.security.%s required username=%s password=%s;"
                        .formatted(
                                module,
                                quoted(requireNonNull(sasl.username())),
                                quoted(secrets.text(requireNonNull(sasl.passwordSecretRef())))));
    }

    private static String quoted(String text) {
        return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    /** The settings for a client, with its own added. */
    Map<String, Object> settings(Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(own);
        return all;
    }

    /** Throws if the login needs a token and there is none. The client would call that a refused login, or a timeout. */
    void checkToken() {
        if (bearer != null) {
            var unused = bearer.token();
        }
    }

    @Override
    public Trouble trouble(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof OAuthBearer.UnavailableException none) {
            return new Trouble(none.reason, this + " cannot be logged in to: " + none.getMessage());
        }
        if (bearer != null && fault(failure) == Fault.LOGIN) {
            // The issuer may have revoked the token, or changed its key. Those who watch the cluster come by here.
            bearer.refused();
        }
        return Broker.super.trouble(failure);
    }

    @Override
    public Outcome outcome(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof OAuthBearer.UnavailableException none
                ? Outcome.unreachable(none.reason, trouble(none).message())
                : Broker.super.outcome(failure);
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof AuthenticationException || failure instanceof OAuthBearer.UnavailableException) {
            return Fault.LOGIN;
        }
        if (failure instanceof AuthorizationException) {
            return Fault.DENIED;
        }
        if (failure instanceof UnknownTopicOrPartitionException) {
            return Fault.NO_TOPIC;
        }
        if (failure instanceof RecordTooLargeException
                || failure instanceof RecordBatchTooLargeException
                || failure instanceof InvalidRecordException
                || failure instanceof InvalidTopicException) {
            return Fault.INVALID;
        }
        // The only setting that can be wrong is a server whose name does not resolve.
        boolean unreachable = failure instanceof TimeoutException
                || failure instanceof NetworkException
                || failure instanceof DisconnectException
                || failure instanceof ConfigException;
        return unreachable ? Fault.UNREACHABLE : bearer instanceof IamBearer ? AwsLogin.recognise(failure) : null;
    }

    @Override
    public List<String> hosts() {
        return hosts;
    }

    @Override
    public String toString() {
        return "Kafka at " + settings.get("bootstrap.servers");
    }
}
