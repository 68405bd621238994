package io.hermes.connectors.rocketmq;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Acl;
import io.hermes.crds.Tls;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import java.util.List;
import java.util.UUID;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.acl.common.SessionCredentials;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.exception.MQBrokerException;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.impl.MQClientManager;
import org.apache.rocketmq.client.impl.factory.MQClientInstance;
import org.apache.rocketmq.remoting.RPCHook;
import org.apache.rocketmq.remoting.exception.RemotingException;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.heartbeat.HeartbeatData;
import org.jspecify.annotations.Nullable;

/** How to reach a RocketMQ cluster and log in. */
final class RocketMqCluster implements Broker {
    static final int ANSWER_MILLIS = 3000;

    private final String nameServers;
    private final List<String> hosts;
    private final @Nullable RPCHook login;
    private final @Nullable RocketMqTls tls;

    RocketMqCluster(List<String> nameServers, @Nullable Acl acl, @Nullable Tls tls, Secrets secrets) {
        this.tls = tls == null ? null : new RocketMqTls(TlsContexts.of(tls, secrets));
        this.nameServers = String.join(";", nameServers);
        hosts = Broker.hostsOf(nameServers);
        login = acl == null
                ? null
                : new AclClientRPCHook(new SessionCredentials(
                        secrets.text(acl.accessKeySecretRef()), secrets.text(acl.secretKeySecretRef())));
    }

    /** The default group of a resource. A resource's name may have dots, and a group's may not. */
    static String group(String name) {
        return "hermes-" + name.replace('.', '_').replace('/', '|');
    }

    @Nullable
    RPCHook login() {
        return login;
    }

    /** Comes after the client's other settings, and right before its start. */
    void configure(ClientConfig client) {
        client.setNamesrvAddr(nameServers);
        // Clients with one instance name share their connections, and with them the first one's login.
        client.setInstanceName("hermes-" + UUID.randomUUID());
        client.setPollNameServerInterval(10_000);
        client.setHeartbeatBrokerInterval(5000);
        client.setUseTLS(tls != null);
        if (tls != null) {
            tls.install(MQClientManager.getInstance().getOrCreateMQClientInstance(client, login));
        }
    }

    /** The connections of a client that has started. */
    static MQClientInstance connections(ClientConfig client) {
        return MQClientManager.getInstance().getOrCreateMQClientInstance(client);
    }

    /** Throws unless a name server answers, and one of its brokers answers and accepts the login. */
    static void probe(MQClientInstance connections) throws RemotingException, MQBrokerException, InterruptedException {
        var api = connections.getMQClientAPIImpl();
        var heartbeat = new HeartbeatData();
        heartbeat.setClientID(connections.getClientId());
        var failure = new RemotingException("no broker has registered with the name server");
        for (var broker :
                api.getBrokerClusterInfo(ANSWER_MILLIS).getBrokerAddrTable().values()) {
            try {
                api.sendHeartbeat(broker.selectBrokerAddr(), heartbeat, ANSWER_MILLIS);
                return;
            } catch (RemotingException e) {
                failure = e;
            }
        }
        throw failure;
    }

    @Override
    public Trouble trouble(Throwable failure) {
        return Broker.super.trouble(cause(failure));
    }

    @Override
    public Outcome outcome(Throwable failure) {
        return Broker.super.outcome(cause(failure));
    }

    /** The client reports a failed handshake as a request that could not be sent. */
    private Throwable cause(Throwable failure) {
        return tls != null && fault(failure) == Fault.UNREACHABLE
                ? requireNonNullElse(tls.failure(), failure)
                : failure;
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof RemotingException) {
            return Fault.UNREACHABLE;
        }
        if (failure instanceof MQBrokerException broker) {
            return recognise(broker.getResponseCode(), String.valueOf(broker.getErrorMessage()));
        }
        return failure instanceof MQClientException client ? recognise(client.getResponseCode(), "") : null;
    }

    private static @Nullable Fault recognise(int code, String remark) {
        return switch (code) {
            // One code covers both a bad login and a missing right.
            case ResponseCode.NO_PERMISSION ->
                remark.matches("(?s).*(permission|forbidden).*") ? Fault.DENIED : Fault.LOGIN;
            case ResponseCode.TOPIC_NOT_EXIST -> Fault.NO_TOPIC;
            case ResponseCode.MESSAGE_ILLEGAL -> Fault.INVALID;
            default -> null;
        };
    }

    @Override
    public List<String> hosts() {
        return hosts;
    }

    @Override
    public String toString() {
        return "RocketMQ at " + nameServers;
    }
}
