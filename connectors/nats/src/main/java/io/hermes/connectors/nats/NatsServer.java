package io.hermes.connectors.nats;

import com.google.common.collect.Comparators;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.crds.collector.NatsCollector;
import io.hermes.crds.executor.NatsExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.TlsContexts;
import io.nats.client.JetStreamApiException;
import io.nats.client.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** How to reach a NATS server or cluster and log in. */
final class NatsServer implements Broker {
    /** The longest line of the protocol that is read. */
    static final int MAX_LINE = 1 << 16;

    private static final Duration CONNECT = Duration.ofSeconds(4);

    private final List<String> servers;
    private final Consumer<Options.Builder> login;
    private final @Nullable SSLContext tls;

    NatsServer(NatsCollector spec, Secrets secrets) {
        this(
                spec.servers(),
                login(
                        spec.username(),
                        spec.passwordSecretRef(),
                        spec.tokenSecretRef(),
                        spec.credentialsSecretRef(),
                        secrets),
                spec.tls(),
                secrets);
    }

    NatsServer(NatsExecutor spec, Secrets secrets) {
        this(
                spec.servers(),
                login(
                        spec.username(),
                        spec.passwordSecretRef(),
                        spec.tokenSecretRef(),
                        spec.credentialsSecretRef(),
                        secrets),
                spec.tls(),
                secrets);
    }

    private NatsServer(List<String> servers, Consumer<Options.Builder> login, @Nullable Tls tls, Secrets secrets) {
        this.servers = servers;
        this.login = login;
        this.tls = tls == null ? null : TlsContexts.of(tls, secrets);
    }

    private static Consumer<Options.Builder> login(
            @Nullable String username,
            @Nullable SecretRef password,
            @Nullable SecretRef token,
            @Nullable SecretRef credentials,
            Secrets secrets) {
        if (username != null && password != null) {
            String text = secrets.text(password);
            return options -> options.userInfo(username.toCharArray(), text.toCharArray());
        } else if (token != null) {
            String text = secrets.text(token);
            return options -> options.token(text.toCharArray());
        } else if (credentials != null) {
            var nkey = new NkeyLogin(credentials, secrets.text(credentials));
            return options -> options.authHandler(nkey);
        }
        return options -> {};
    }

    /** The connection is not mended when it breaks, so nothing that waited in it is sent late. */
    NatsLink connect(Duration timeout) throws IOException, InterruptedException {
        var options = new Options.Builder()
                .servers(servers.stream().map(server -> "nats://" + server).toArray(String[]::new))
                .connectionName("hermes")
                .connectionTimeout(Comparators.min(timeout, CONNECT))
                .noReconnect()
                .ignoreDiscoveredServers()
                // The one mode that connects by name, which the certificate is checked against.
                .hostnameResolveMode(Options.HostnameResolveMode.HappyEyeballs)
                .dataPortType(NatsSocket.class.getName())
                .supportUTF8Subjects()
                .maxControlLine(MAX_LINE)
                .maxMessagesInOutgoingQueue(0)
                .reportNoResponders()
                .dontForceFlushOnRequest();
        if (tls != null) {
            options.sslContext(tls);
        }
        login.accept(options);
        return new NatsLink(options);
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof JetStreamApiException refusal) {
            return switch (refusal.getApiErrorCode()) {
                case 10008 -> Fault.UNREACHABLE; // No leader.
                case 10054, 10097 -> Fault.INVALID; // The message or its headers are too large.
                case 10059, 10093 -> Fault.NO_TOPIC; // No such stream, or the subject is not in it.
                default -> null;
            };
        }
        return failure instanceof TimeoutException ? Fault.UNREACHABLE : BrokerRefusal.faultOf(failure);
    }

    @Override
    public List<String> hosts() {
        return Broker.hostsOf(servers);
    }

    @Override
    public String toString() {
        return "NATS at " + String.join(",", servers);
    }
}
