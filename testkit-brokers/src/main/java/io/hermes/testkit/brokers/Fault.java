package io.hermes.testkit.brokers;

/** What the contracts do to a connector. Each has the reason that the brokers share, and other kinds have their own. */
public enum Fault {
    LOCKED_OUT("AuthenticationFailed"),
    TOPIC_MISSING("TopicMissing"),
    REFUSED("MessageRefused"),
    BAD_TOPIC("MessageRefused"),
    UNREACHABLE("BrokerUnreachable");

    final String ofBrokers;

    Fault(String ofBrokers) {
        this.ofBrokers = ofBrokers;
    }
}
