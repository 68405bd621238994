package io.hermes.testkit.brokers.server;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** One Kafka node. Arguments: a folder with server.properties, its plain address, a user and a password. */
public final class KafkaServer implements Orders {
    private static final int PARTITIONS = 3;

    private final Admin admin;
    private final String user;

    private KafkaServer(Path folder, String address, String user, String password) throws Exception {
        this.user = user;
        var settings = new Properties();
        try (var file = Files.newBufferedReader(folder.resolve("server.properties"))) {
            settings.load(file);
        }
        String data = settings.getProperty("log.dirs");
        new Formatter()
                .setPrintStream(System.err)
                .setNodeId(1)
                .setClusterId("aGVybWVzLXRlc3RzLWthZg")
                .addDirectory(data)
                .setMetadataLogDirectory(data)
                .setControllerListenerName("CONTROLLER")
                .setScramArguments(List.of("SCRAM-SHA-512=[name=" + user + ",password=" + password + "]"))
                .setIgnoreFormatted(true)
                .run();
        new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM).startup();
        admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    public static void main(String[] arguments) {
        Orders.obey(() -> new KafkaServer(Path.of(arguments[0]), arguments[1], arguments[2], arguments[3]));
    }

    @Override
    public void createTopic(String name) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, PARTITIONS, (short) 1)))
                .all()
                .get();
        // A producer that starts before the partitions have leaders can be out of sequence until it times out.
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, PARTITIONS)
                .boxed()
                .collect(Collectors.toMap(partition -> new TopicPartition(name, partition), p -> OffsetSpec.latest()));
        while (!hasLeaders(ends)) {
            Thread.onSpinWait();
        }
    }

    private boolean hasLeaders(Map<TopicPartition, OffsetSpec> ends) throws InterruptedException, ExecutionException {
        try {
            return admin.listOffsets(ends).all().get().size() == ends.size();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RetriableException) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void changePassword(String password) throws Exception {
        var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(user, scram, password)))
                .all()
                .get();
    }
}
