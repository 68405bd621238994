package io.hermes.client.support;

import io.hermes.client.AgentObserver;
import io.hermes.client.PayloadMapper;
import io.hermes.client.SendResult;
import io.hermes.client.Transactions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What an agent was built with. {@link io.hermes.client.AgentBuilder} explains each part. */
public record Settings(
        List<Endpoint> endpoints,
        String path,
        Token token,
        Map<String, Token> queueTokens,
        String source,
        Patience patience,
        Batching batching,
        @Nullable Buffering buffering,
        @Nullable DataSource outbox,
        @Nullable Inboxing inbox,
        @Nullable Transactions transactions,
        Consumer<SendResult> onFailure,
        AgentObserver observer,
        PayloadMapper json,
        Clock clock) {

    /** How long the agent waits. */
    public record Patience(Duration timeout, Duration retryFor, Duration closeTimeout) {}

    /** How events are gathered in memory. */
    public record Batching(int size, Duration maxWait, long memoryLimit) {
        private static final int ENOUGH = 200;

        /** So many events make a batch that does not wait for more. */
        public int enough() {
            return Math.min(size, ENOUGH);
        }
    }

    /** How events are kept on disk. */
    public record Buffering(Path folder, long limit, Duration maxAge) {}

    /** Where handled events are remembered, and for how long. */
    public record Inboxing(DataSource database, Duration maxAge) {}
}
