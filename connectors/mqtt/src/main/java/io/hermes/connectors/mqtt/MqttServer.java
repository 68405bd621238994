package io.hermes.connectors.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import io.hermes.crds.MqttProtocol;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.crds.collector.MqttCollector;
import io.hermes.crds.executor.MqttExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.ServerNames;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttProperties.IntegerProperty;
import io.netty.handler.codec.mqtt.MqttProperties.MqttPropertyType;
import io.netty.handler.codec.mqtt.MqttVersion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** How to reach an MQTT server and log in. */
final class MqttServer implements Broker {
    static final int KEEP_ALIVE_SECONDS = 30;

    /** The messages that a server may send before one is acknowledged: a batch that is being stored, and the next. */
    static final int RECEIVE_MAXIMUM = 2 * Batch.MAX_MESSAGES;

    private static final long NEVER_EXPIRES = 0xffff_ffffL;

    private final HostAndPort address;
    private final MqttProtocol protocol;
    private final @Nullable String username;
    private final byte @Nullable [] password;
    private final @Nullable SSLContext tls;

    MqttServer(MqttCollector spec, Secrets secrets) {
        this(spec.url(), spec.protocol(), spec.username(), spec.passwordSecretRef(), spec.tls(), secrets);
    }

    MqttServer(MqttExecutor spec, Secrets secrets) {
        this(spec.url(), spec.protocol(), spec.username(), spec.passwordSecretRef(), spec.tls(), secrets);
    }

    private MqttServer(
            String url,
            MqttProtocol protocol,
            @Nullable String username,
            @Nullable SecretRef password,
            @Nullable Tls tls,
            Secrets secrets) {
        boolean secure = url.startsWith("mqtts:");
        address = HostAndPort.fromString(url.substring(url.indexOf("//") + 2)).withDefaultPort(secure ? 8883 : 1883);
        this.protocol = protocol;
        this.username = username;
        this.password = password == null ? null : secrets.text(password).getBytes(UTF_8);
        this.tls = secure ? TlsContexts.of(tls, secrets) : null;
    }

    HostAndPort address() {
        return address;
    }

    boolean speaks5() {
        return protocol == MqttProtocol.Mqtt5;
    }

    Optional<SSLEngine> newTlsEngine() {
        return Optional.ofNullable(tls).map(context -> {
            SSLEngine engine = context.createSSLEngine(address.getHost(), address.getPort());
            engine.setUseClientMode(true);
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            parameters.setServerNames(ServerNames.of(address.getHost()));
            engine.setSSLParameters(parameters);
            return engine;
        });
    }

    /** @param sessionExpiry zero for a session that ends with its connection */
    MqttConnectMessage login(String clientId, Duration sessionExpiry) {
        var properties = new MqttProperties();
        int seconds = (int) Math.min(sessionExpiry.plusMillis(999).toSeconds(), NEVER_EXPIRES);
        properties.add(new IntegerProperty(MqttPropertyType.SESSION_EXPIRY_INTERVAL.value(), seconds));
        properties.add(new IntegerProperty(MqttPropertyType.RECEIVE_MAXIMUM.value(), RECEIVE_MAXIMUM));
        return MqttMessageBuilders.connect()
                .protocolVersion(speaks5() ? MqttVersion.MQTT_5 : MqttVersion.MQTT_3_1_1)
                .clientId(clientId)
                .cleanSession(sessionExpiry.isZero())
                .keepAlive(KEEP_ALIVE_SECONDS)
                .username(username)
                .password(password)
                .properties(properties)
                .build();
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        return failure instanceof TimeoutException ? Fault.UNREACHABLE : BrokerRefusal.faultOf(failure);
    }

    @Override
    public List<String> hosts() {
        return List.of(address.getHost());
    }

    @Override
    public String toString() {
        return "MQTT at " + address;
    }
}
