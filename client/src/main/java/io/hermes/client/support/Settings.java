package io.hermes.client.support;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.client.SendResult;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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
        Consumer<SendResult> onFailure,
        ObjectMapper json,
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
}
