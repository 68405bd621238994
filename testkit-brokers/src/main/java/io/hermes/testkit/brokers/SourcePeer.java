package io.hermes.testkit.brokers;

import java.util.List;

/** Where a collector takes messages from. */
public interface SourcePeer extends Peer {
    /** Patterns for what a message's event is known by. */
    record Names(String id, String type, String key) {}

    /** Sends records in batches, and waits until the peer has them all. */
    void publish(String topic, List<Published> records) throws Exception;

    /** The kind's entry in a HermesCollector's spec, as one line of YAML. */
    String collector(String topic);

    /** The same, for messages that must be JSON. */
    default String jsonCollector(String topic) {
        return Flows.with(collector(topic), "contentType: application/json");
    }

    /** The same, with what its docs ask for so that a message which comes again after a crash is stored once. */
    default String collectorThatStoresOnce(String topic) {
        return collector(topic);
    }

    /** The fields of an action that sends on a message's body. */
    default String forward() {
        return "";
    }

    /** CEL for the fields of a message's body. */
    default String fields() {
        return "payload";
    }

    default Names names(String topic, String key) {
        return new Names(topic + "/.+", topic, key);
    }
}
