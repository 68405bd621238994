package io.hermes.testkit.brokers;

/** What a connector talks to, as the contract suites drive it. A topic is whatever keeps one test's messages from another's. */
public interface Peer extends AutoCloseable {
    /** The name of a topic that {@link #newTopic} never makes. */
    String NOWHERE = "nowhere";

    /** Starts it again, on the same port and data. */
    void start();

    /** Ends it as {@code kill -9} does. */
    void kill();

    /** Makes an empty topic and returns its name. */
    String newTopic();

    /** Makes the old password worthless, or takes Hermes's rights where it has none. Connections that have logged in may stay. */
    void lockOut(String newPassword);

    /** Gives back the rights that {@link #lockOut} has taken. A new password is in {@link #secret}. */
    default void letIn() {}

    /** The manifest of the Secret that its collector and executor refer to, with today's password. */
    String secret();

    /** What Hermes calls a fault of this peer's. */
    default String reason(Fault fault) {
        return fault.ofBrokers;
    }

    @Override
    void close();
}
