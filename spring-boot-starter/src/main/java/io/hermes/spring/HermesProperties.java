package io.hermes.spring;

import io.hermes.client.AgentBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The agent's settings. One that is absent keeps the builder's default.
 *
 * @param endpoints URL of each runtime's hooks port, such as http://hermes-default:8080.
 * @param token Bearer token of the collector, and of each queue that has none of its own.
 * @param tokenFile File that holds the token. It is read for each request, so a mounted Secret can rotate.
 * @param queueTokens Tokens of the queues that have their own.
 * @param path Path of the webhook collector. The default is /hooks/apps.
 * @param source Name of this application in its events. The default is spring.application.name.
 * @param timeout How long one request may take. The default is 10s.
 * @param retryFor How long an event is retried in memory. The default is 3s.
 * @param closeTimeout How long running listeners get at shutdown. The default is 20s.
 * @param batchSize Most events in one request. The default is 1000.
 * @param batchWait How long sendAsync holds an event back to fill its batch. The default is 10ms.
 * @param memoryLimit Most that sendAsync queues in memory for each runtime. The default is 64MB.
 * @param bufferFolder Folder of the disk buffer, which is off without one. It must outlive the process.
 * @param bufferLimit Most that the disk buffer holds for each runtime. The default is 1GB.
 * @param bufferMaxAge Age at which a buffered event that cannot be sent moves to the dead file. The default is 24h.
 * @param outbox Whether to keep an outbox in the application's database, which sendTransactional needs.
 * @param inboxMaxAge How long the inbox remembers an event. The default is 30d.
 * @param listen Whether to start the methods that have the listener annotation.
 */
@ConfigurationProperties("hermes")
public record HermesProperties(
        @DefaultValue List<String> endpoints,
        @Nullable String token,
        @Nullable Path tokenFile,
        @DefaultValue Map<String, String> queueTokens,
        @Nullable String path,
        @Nullable String source,
        @Nullable Duration timeout,
        @Nullable Duration retryFor,
        @Nullable Duration closeTimeout,
        @Nullable Integer batchSize,
        @Nullable Duration batchWait,
        @Nullable DataSize memoryLimit,
        @Nullable Path bufferFolder,
        @Nullable DataSize bufferLimit,
        @Nullable Duration bufferMaxAge,
        @DefaultValue("true") boolean outbox,
        @Nullable Duration inboxMaxAge,
        @DefaultValue("true") boolean listen) {

    void applyTo(AgentBuilder builder) {
        builder.endpoints(endpoints.toArray(String[]::new));
        queueTokens.forEach(builder::queueToken);
        set(token, builder::token);
        set(tokenFile, builder::tokenFile);
        set(path, builder::path);
        set(source, builder::source);
        set(timeout, builder::timeout);
        set(retryFor, builder::retryFor);
        set(closeTimeout, builder::closeTimeout);
        set(batchSize, builder::batchSize);
        set(batchWait, builder::batchWait);
        set(memoryLimit, size -> builder.memoryLimit(size.toBytes()));
        set(bufferFolder, builder::bufferFolder);
        set(bufferLimit, size -> builder.bufferLimit(size.toBytes()));
        set(bufferMaxAge, builder::bufferMaxAge);
        set(inboxMaxAge, builder::inboxMaxAge);
    }

    private static <T> void set(@Nullable T value, Consumer<T> setter) {
        if (value != null) {
            setter.accept(value);
        }
    }

    /** It holds tokens. */
    @Override
    public String toString() {
        return "HermesProperties" + endpoints;
    }
}
