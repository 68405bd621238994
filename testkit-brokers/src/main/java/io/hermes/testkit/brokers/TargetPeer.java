package io.hermes.testkit.brokers;

import io.hermes.testkit.Endpoints;
import java.util.List;
import java.util.Map;

/** Where an executor sends messages to. Each topic that it is given may be a template. */
public interface TargetPeer extends Peer {
    /** Everything in a topic, in order within each key. */
    List<Published> read(String topic) throws Exception;

    /** The kind's entry in a HermesExecutor's spec, as one line of YAML. */
    String executor(String topic);

    /** The same, with headers. */
    default String executor(String topic, Map<String, String> headers) {
        return Flows.with(executor(topic), "headers: " + Endpoints.JSON.valueToTree(headers));
    }

    /** The fields that an action needs to send its event's payload to that executor's topic, each with a comma after it. */
    default String action(String topic) {
        return "";
    }

    /** The params with which an action chooses another topic than its executor's, each with a comma after it. */
    default String topicParams(String topic) {
        return "topic: \"" + topic + "\", ";
    }

    /** A name that no topic can have. */
    default String badTopic() {
        return "not a topic";
    }

    /** Keeps its connections open and answers nothing, until the result is closed. */
    AutoCloseable silence() throws Exception;
}
