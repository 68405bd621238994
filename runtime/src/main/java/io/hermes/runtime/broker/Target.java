package io.hermes.runtime.broker;

import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import java.time.Duration;
import java.util.List;

/** What one kind of broker adds to {@link BrokerExecutor}. */
public interface Target {
    Broker broker();

    /** Renders a call. A template that fails throws. */
    Outgoing render(Call call);

    /** False where the broker may refuse a message for now and take the next. A key's messages then go one at a time. */
    default boolean keepsOrderInFlight() {
        return true;
    }

    /** Makes a client that waits this long for the broker. */
    Producer connect(Duration timeout) throws Exception;

    /** A client that several threads share. */
    interface Producer extends AutoCloseable {
        /**
         * Waits for the broker's word on each message. An exception stands for all of them. Messages with one
         * {@link Outgoing#turn} have one key, and none of them may be written after an earlier one has failed in a way that
         * is retried.
         */
        List<Outcome> send(String topic, List<Outgoing> messages) throws Exception;

        /** Throws unless the broker answers and accepts the login. */
        void probe() throws Exception;

        @Override
        void close();
    }
}
