package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.FIXED_TOPICS;
import static io.hermes.e2e.brokers.Connector.Feature.HEADERS;
import static io.hermes.e2e.brokers.Connector.Feature.KEYS;
import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.e2e.brokers.Connector.Feature.TLS;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.Redis;
import io.hermes.testkit.brokers.RocketMq;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The connectors that the contract suites run against, each with its real server and what it can do. */
enum Connector {
    KAFKA(Kafka::new, SOURCE, TARGET, KEYS, HEADERS, TLS, FIXED_TOPICS),
    ROCKETMQ(RocketMq::new, SOURCE, TARGET, KEYS, HEADERS, FIXED_TOPICS),
    LIST(() -> new Redis(Redis.Structure.LIST), SOURCE, TARGET, TLS),
    STREAM(() -> new Redis(Redis.Structure.STREAM), SOURCE, TARGET, KEYS, HEADERS, TLS);

    enum Feature {
        SOURCE,
        TARGET,
        /** A message has a key. */
        KEYS,
        /** A message has headers. */
        HEADERS,
        /** The manifests reach the server at 127.0.0.1 over TLS, and trust it by {@code caSecretRef}. */
        TLS,
        /** A topic must exist before it is used, and the server refuses a bad name and a message of over 4 MiB. */
        FIXED_TOPICS
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<Broker> server;

    private final ImmutableSet<Feature> features;

    Connector(Supplier<Broker> server, Feature... features) {
        this.server = server;
        this.features = ImmutableSet.copyOf(features);
    }

    /** Those with all of these features, among the ones that {@code -Dconnectors=kafka,list} names, or else among all. */
    static List<Connector> chosen(Feature... needed) {
        String names = System.getProperty("connectors");
        Stream<Connector> named = names == null
                ? Stream.of(values())
                : Splitter.on(',').splitToStream(names.toUpperCase(Locale.ROOT)).map(Connector::valueOf);
        return named.filter(connector -> connector.features.containsAll(List.of(needed)))
                .toList();
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    Broker start() {
        return server.get();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
