package io.hermes.testkit.brokers.server;

import java.nio.file.Path;
import java.time.Duration;
import org.apache.rocketmq.auth.authentication.model.User;
import org.apache.rocketmq.auth.authentication.provider.LocalAuthenticationMetadataProvider;
import org.apache.rocketmq.auth.config.AuthConfig;
import org.apache.rocketmq.broker.BrokerController;
import org.apache.rocketmq.common.BrokerConfig;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.common.TopicConfig;
import org.apache.rocketmq.common.namesrv.NamesrvConfig;
import org.apache.rocketmq.namesrv.NamesrvController;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyServerConfig;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.store.config.MessageStoreConfig;
import org.awaitility.Awaitility;

/** A RocketMQ name server and broker. Arguments: a folder, their two ports, a user and a password. */
public final class RocketMqServer implements Orders {
    private static final String LOOPBACK = "127.0.0.1";

    private final NamesrvController names;
    private final BrokerController broker;
    private final String user;

    private RocketMqServer(Path folder, int namesPort, int brokerPort, String user, String password) throws Exception {
        this.user = user;
        System.setProperty(RemotingCommand.REMOTING_VERSION_KEY, Integer.toString(MQVersion.CURRENT_VERSION));
        System.setProperty("tls.server.mode", "permissive");
        System.setProperty("tls.test.mode.enable", "false");
        System.setProperty("tls.server.certPath", folder.resolve("server.crt").toString());
        System.setProperty("tls.server.keyPath", folder.resolve("server.key").toString());
        System.setProperty(
                "tls.server.trustCertPath", folder.resolve("server.crt").toString());
        System.setProperty("tls.server.authClient", "true");
        System.setProperty("tls.server.need.client.auth", "require");
        names = new NamesrvController(new NamesrvConfig(), listener(namesPort));
        names.initialize();
        names.start();

        var settings = new BrokerConfig();
        settings.setBrokerName("broker");
        settings.setBrokerIP1(LOOPBACK);
        settings.setBrokerIP2(LOOPBACK);
        settings.setNamesrvAddr(LOOPBACK + ":" + namesPort);
        settings.setAutoCreateTopicEnable(false);
        // A loaded test machine is not a busy broker.
        settings.setBrokerFastFailureEnable(false);
        broker = new BrokerController(
                settings, listener(brokerPort), new NettyClientConfig(), store(), login(folder, user, password));
        if (!broker.initialize()) {
            throw new IllegalStateException("the broker did not initialize");
        }
        broker.start();
        announce(settings.getBrokerName());
    }

    public static void main(String[] arguments) {
        Orders.obey(() -> new RocketMqServer(
                Path.of(arguments[0]),
                Integer.parseInt(arguments[1]),
                Integer.parseInt(arguments[2]),
                arguments[3],
                arguments[4]));
    }

    private static NettyServerConfig listener(int port) {
        var listener = new NettyServerConfig();
        listener.setBindAddress(LOOPBACK);
        listener.setListenPort(port);
        return listener;
    }

    /** Small files make a quick start. They go under {@code user.home}. */
    private static MessageStoreConfig store() {
        var store = new MessageStoreConfig();
        store.setMappedFileSizeCommitLog(64 << 20);
        store.setMappedFileSizeConsumeQueue(20 * 30_000);
        store.setMessageIndexEnable(false);
        store.setTimerWheelEnable(false);
        store.setOsPageCacheBusyTimeOutMills(30_000);
        return store;
    }

    private static AuthConfig login(Path folder, String user, String password) {
        var auth = new AuthConfig();
        auth.setConfigName("broker");
        auth.setClusterName("DefaultCluster");
        auth.setAuthConfigPath(folder.resolve("auth").toString());
        auth.setAuthenticationEnabled(true);
        auth.setAuthenticationMetadataProvider(LocalAuthenticationMetadataProvider.class.getName());
        auth.setInitAuthenticationUser("{\"username\":\"%s\",\"password\":\"%s\"}".formatted(user, password));
        return auth;
    }

    private void announce(String topic) {
        Awaitility.await().pollDelay(Duration.ZERO).forever().until(() -> {
            broker.registerBrokerAll(true, false, true);
            return names.getRouteInfoManager().pickupTopicRouteData(topic) != null;
        });
    }

    @Override
    public void createTopic(String name) {
        broker.getTopicConfigManager().updateTopicConfig(new TopicConfig(name, 3, 3));
        announce(name);
    }

    @Override
    public void changePassword(String password) {
        broker.getAuthenticationMetadataManager()
                .updateUser(User.of(user, password))
                .join();
    }

    /** Does to a topic's queues what the broker does after it has deleted the files of its log. */
    @Override
    public void expire(String topic) {
        var store = broker.getMessageStore();
        Awaitility.await().until(() -> store.dispatchBehindBytes() == 0);
        for (int queue = 0; queue < 3; queue++) {
            store.getConsumeQueue(topic, queue).correctMinOffset(store.getMaxPhyOffset());
        }
    }
}
