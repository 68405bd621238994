package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.BATCHES;
import static io.hermes.e2e.brokers.Connector.Feature.BYTES;
import static io.hermes.e2e.brokers.Connector.Feature.CONNECTS;
import static io.hermes.e2e.brokers.Connector.Feature.FAST;
import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.ORDER;
import static io.hermes.e2e.brokers.Connector.Feature.PROBES;
import static io.hermes.e2e.brokers.Connector.Feature.SECRET;
import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;
import static io.hermes.e2e.brokers.Connector.Feature.UNICODE_HEADERS;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import io.hermes.e2e.cluster.ConfigMaps;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.brokers.HttpReceiver;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.MailReceiver;
import io.hermes.testkit.brokers.Mosquitto;
import io.hermes.testkit.brokers.Nats;
import io.hermes.testkit.brokers.Peer;
import io.hermes.testkit.brokers.RabbitMq;
import io.hermes.testkit.brokers.Redis;
import io.hermes.testkit.brokers.RocketMq;
import io.hermes.testkit.brokers.SqlTables;
import io.hermes.testkit.brokers.Sqs;
import io.hermes.testkit.brokers.WebhookSender;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The connectors that the contract suites run against, each with its real peer and what it can do. */
enum Connector {
    KAFKA(
            site -> new Kafka(),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            KEYS,
            HEADERS,
            UNICODE_HEADERS,
            TLS,
            FIXED_TOPICS),
    ROCKETMQ(
            site -> new RocketMq(),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            KEYS,
            HEADERS,
            UNICODE_HEADERS,
            TLS,
            FIXED_TOPICS),
    AMQP(
            site -> new RabbitMq(),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            HEADERS,
            UNICODE_HEADERS,
            TLS,
            FIXED_TOPICS),
    LIST(
            site -> new Redis(Redis.Structure.LIST),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            TLS),
    STREAM(
            site -> new Redis(Redis.Structure.STREAM),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            KEYS,
            HEADERS,
            UNICODE_HEADERS,
            TLS),
    NATS(
            site -> new Nats(),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            HEADERS,
            TLS,
            FIXED_TOPICS),
    MQTT(
            site -> new Mosquitto(),
            SOURCE,
            TARGET,
            ORDER,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            HEADERS,
            UNICODE_HEADERS,
            TLS),
    SQL(site -> new SqlTables(Map.of()), TARGET, SECRET, PROBES, BATCHES, FAST, KEYS, TLS, FIXED_TOPICS),
    SQS(
            site -> new Sqs(),
            SOURCE,
            TARGET,
            SECRET,
            CONNECTS,
            PROBES,
            BATCHES,
            FAST,
            BYTES,
            HEADERS,
            UNICODE_HEADERS,
            TLS,
            FIXED_TOPICS),
    WEBHOOK(site -> new WebhookSender(site.hermes()), SOURCE, SECRET, FAST, BYTES, HEADERS),
    HTTP(site -> new HttpReceiver(), TARGET, SECRET, FAST, BYTES, HEADERS, TLS, FIXED_TOPICS),
    MAIL(site -> new MailReceiver(), TARGET, SECRET, TLS, FIXED_TOPICS),
    KUBERNETES(site -> new ConfigMaps(site.kubeconfig()), SOURCE, TARGET, CONNECTS, FIXED_TOPICS);

    enum Feature {
        SOURCE,
        TARGET,
        /** Its credentials come from a Secret. */
        SECRET,
        /** The source connects to its peer, and so notices when that is away. */
        CONNECTS,
        /** The target finds a fault in its connection before any event does. */
        PROBES,
        /** The target gathers messages into batches unless it is told not to. */
        BATCHES,
        /** A message costs so little that a test may send a hundred a second. */
        FAST,
        /** A message is any bytes, and they arrive as they were. */
        BYTES,
        /** A message has a key. */
        KEYS,
        /** The topics that its peer makes keep the order of messages. */
        ORDER,
        /** A message has headers. */
        HEADERS,
        /** They may hold more than ASCII. */
        UNICODE_HEADERS,
        /** The manifests reach the server at 127.0.0.1 over TLS, and trust it by {@code caSecretRef}. */
        TLS,
        /** A topic must exist before it is used, and a bad name and a message of over 4 MiB are refused. */
        FIXED_TOPICS
    }

    /** What a peer may need to know: the runtime, and the file in which that looks for a cluster. */
    record Site(Endpoints hermes, Path kubeconfig) {}

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Site, Peer> peer;

    private final ImmutableSet<Feature> features;

    Connector(Function<Site, Peer> peer, Feature... features) {
        this.peer = peer;
        this.features = ImmutableSet.copyOf(features);
    }

    /**
     * Those that a test runs against: Kubernetes if it is tagged {@code cluster}, and otherwise the rest. {@code
     * -Dconnectors=kafka,list} narrows them.
     */
    static List<Connector> chosen(ExtensionContext test) {
        String names = System.getProperty("connectors");
        Stream<Connector> named = names == null
                ? Stream.of(values())
                : Splitter.on(',').splitToStream(names.toUpperCase(Locale.ROOT)).map(Connector::valueOf);
        return named.filter(
                        connector -> (connector == KUBERNETES) == test.getTags().contains("cluster"))
                .toList();
    }

    boolean has(Feature... needed) {
        return features.containsAll(List.of(needed));
    }

    Peer start(Site site) {
        return peer.apply(site);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
