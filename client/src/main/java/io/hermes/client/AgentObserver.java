package io.hermes.client;

import java.util.List;
import java.util.Optional;

/** Stands around each send and each call of a listener, for metrics and traces. */
public interface AgentObserver {
    AgentObserver NONE = new AgentObserver() {};

    /** The agent's three ways to send. */
    enum Way {
        SYNC,
        ASYNC,
        TRANSACTIONAL
    }

    /** A send that is under way. */
    interface Sending {
        /** The event to send, which may have gained attributes. */
        HermesEvent event();

        /** An event that has been written to the outbox counts as {@code BUFFERED}. */
        default void ended(SendResult.Status status) {}

        default void threw(Throwable failure) {}
    }

    /** A listener's method, with its inbox. */
    @FunctionalInterface
    interface Invocation {
        /** Gives what it threw. */
        Optional<Throwable> run();
    }

    /** Called on the sender's thread. */
    default Sending sending(HermesEvent event, Way way) {
        return () -> event;
    }

    /** Runs the invocation on this thread, and gives its result. */
    default Optional<Throwable> listening(String queue, List<? extends Delivery<?>> deliveries, Invocation invocation) {
        return invocation.run();
    }

    /** An event of the disk buffer or the outbox has failed for good. */
    default void failed(SendResult result) {}
}
