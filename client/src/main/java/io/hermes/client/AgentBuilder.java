package io.hermes.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.client.jdbc.JdbcTransactions;
import io.hermes.client.json.Jackson2Mapper;
import io.hermes.client.json.Jackson3Mapper;
import io.hermes.client.support.Endpoint;
import io.hermes.client.support.Link;
import io.hermes.client.support.Settings;
import io.hermes.client.support.Token;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link HermesAgent}. Only endpoints and a token are required. Of two settings, the later one counts. */
public final class AgentBuilder {
    private final Map<String, Token> queueTokens = new HashMap<>();
    private List<String> endpoints = List.of();
    private String path = "/hooks/apps";
    private @Nullable Token token;
    private String source = "app";
    private Duration timeout = Duration.ofSeconds(10);
    private Duration retryFor = Duration.ofSeconds(3);
    private Duration closeTimeout = Duration.ofSeconds(20);
    private int batchSize = 1000;
    private Duration batchWait = Duration.ofMillis(10);
    private long memoryLimit = 64 << 20;
    private @Nullable Path bufferFolder;
    private long bufferLimit = 1 << 30;
    private Duration bufferMaxAge = Duration.ofHours(24);
    private @Nullable DataSource outbox;
    private Consumer<SendResult> onFailure = result -> {};
    private @Nullable DataSource inbox;
    private Duration inboxMaxAge = Duration.ofDays(30);
    private Function<DataSource, Transactions> transactions = JdbcTransactions::new;
    private AgentObserver observer = AgentObserver.NONE;
    private @Nullable PayloadMapper json;
    private @Nullable HttpClient http;
    private Clock clock = Clock.systemUTC();

    AgentBuilder() {}

    /** Applies a YAML file whose fields are named as the methods here are. */
    public AgentBuilder configPath(Path file) {
        ConfigFile.apply(file, this);
        return this;
    }

    /** The URL of each runtime's hooks port, such as {@code http://hermes-default:8080}. Topics spread over them. */
    public AgentBuilder endpoints(String... urls) {
        endpoints = List.of(urls);
        return this;
    }

    /** The path of the webhook collector that takes this agent's events. */
    public AgentBuilder path(String collectorPath) {
        require(collectorPath.matches("/[\\w./~%-]*"), "path", collectorPath, "a path such as /hooks/apps");
        path = collectorPath;
        return this;
    }

    /** The bearer token of the collector, and of each queue that has no {@link #queueToken}. */
    public AgentBuilder token(String value) {
        token = Token.of(value);
        return this;
    }

    /** A file that holds the {@link #token}. It is read for each request, so a mounted Secret can rotate. */
    public AgentBuilder tokenFile(Path file) {
        token = Token.in(file);
        return this;
    }

    public AgentBuilder queueToken(String queue, String value) {
        queueTokens.put(queue, Token.of(value));
        return this;
    }

    /** Names this application in its events. Ids are unique within a source. */
    public AgentBuilder source(String name) {
        require(!name.isEmpty() && !name.contains(" "), "source", name, "a name or URI without spaces");
        source = URI.create(name).toString();
        return this;
    }

    /** How long one request may take. */
    public AgentBuilder timeout(Duration limit) {
        require(limit.toMillis() > 0, "timeout", limit, "at least 1ms");
        timeout = limit;
        return this;
    }

    /** How long an event is retried in memory before {@code send} fails or {@code sendAsync} turns to the disk. */
    public AgentBuilder retryFor(Duration limit) {
        retryFor = limit;
        return this;
    }

    /** How long {@code close} waits for running listeners before it gives their events back. */
    public AgentBuilder closeTimeout(Duration limit) {
        closeTimeout = limit;
        return this;
    }

    /** The most events in one request. A batch goes once it has 200, and grows further only behind another. */
    public AgentBuilder batchSize(int events) {
        require(events >= 1 && events <= 1000, "batchSize", events, "from 1 to 1000");
        batchSize = events;
        return this;
    }

    /** How long {@code sendAsync} holds an event back to fill its batch. */
    public AgentBuilder batchWait(Duration limit) {
        batchWait = limit;
        return this;
    }

    /** The most bytes that {@code sendAsync} queues in memory for each runtime. */
    public AgentBuilder memoryLimit(long bytes) {
        require(bytes > 0, "memoryLimit", bytes, "positive");
        memoryLimit = bytes;
        return this;
    }

    /** Turns the disk buffer on. The folder must outlive the process; several processes may share it. */
    public AgentBuilder bufferFolder(Path folder) {
        bufferFolder = folder;
        return this;
    }

    /** The most bytes in the disk buffer for each runtime. */
    public AgentBuilder bufferLimit(long bytes) {
        require(bytes > 0, "bufferLimit", bytes, "positive");
        bufferLimit = bytes;
        return this;
    }

    /** The age at which a buffered event that still cannot be sent moves to the dead file. */
    public AgentBuilder bufferMaxAge(Duration age) {
        bufferMaxAge = age;
        return this;
    }

    /** Turns the outbox on: makes its tables in this database if they are missing, and relays their rows. */
    public AgentBuilder outbox(DataSource database) {
        outbox = database;
        return this;
    }

    /** The database in which listeners with {@code inbox = true} work. The default is the outbox's. */
    public AgentBuilder inbox(DataSource database) {
        inbox = database;
        return this;
    }

    /** How long the inbox remembers an event. */
    public AgentBuilder inboxMaxAge(Duration age) {
        require(age.toMillis() > 0, "inboxMaxAge", age, "at least 1ms");
        inboxMaxAge = age;
        return this;
    }

    /** Gives a framework's transactions on the database of the outbox and the inbox. */
    public AgentBuilder transactions(Function<DataSource, Transactions> ofTheApplication) {
        transactions = ofTheApplication;
        return this;
    }

    public AgentBuilder observer(AgentObserver metricsAndTraces) {
        observer = metricsAndTraces;
        return this;
    }

    /** Hears of each buffered or outbox event that fails for good, when its sender is no longer waiting. */
    public AgentBuilder onFailure(Consumer<SendResult> callback) {
        onFailure = callback;
        return this;
    }

    /** Writes and reads payloads with Jackson 2. The default knows {@code java.time} and ignores unknown fields. */
    public AgentBuilder objectMapper(ObjectMapper mapper) {
        return payloadMapper(new Jackson2Mapper(mapper));
    }

    /** Writes and reads payloads with any other library, such as Jackson 3 through {@link Jackson3Mapper}. */
    public AgentBuilder payloadMapper(PayloadMapper mapper) {
        json = mapper;
        return this;
    }

    /** For a private CA, a client certificate or a proxy. */
    public AgentBuilder httpClient(HttpClient client) {
        http = client;
        return this;
    }

    /** Gives events their time, and so their age in the buffer. */
    public AgentBuilder clock(Clock time) {
        clock = time;
        return this;
    }

    /** Starts the agent. Hermes need not be reachable yet. */
    public HermesAgent build() {
        return build(HttpLink::new);
    }

    /** For the test kit, which puts its memory in Hermes's place. */
    public HermesAgent build(Function<Settings, Link> link) {
        if (endpoints.isEmpty() || token == null) {
            throw new IllegalStateException("An agent needs endpoints, and a token or tokenFile");
        }
        HttpClient client = Objects.requireNonNullElseGet(
                http, HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1)::build);
        if (inbox != null && outbox != null && !inbox.equals(outbox)) {
            throw new IllegalStateException("The inbox and the outbox must have the same DataSource");
        }
        DataSource database = inbox == null ? outbox : inbox;
        var settings = new Settings(
                endpoints.stream()
                        .map(url -> Endpoint.of(url, client))
                        .distinct()
                        .toList(),
                path,
                token,
                Map.copyOf(queueTokens),
                source,
                new Settings.Patience(timeout, retryFor, closeTimeout),
                new Settings.Batching(batchSize, batchWait, memoryLimit),
                bufferFolder == null ? null : new Settings.Buffering(bufferFolder, bufferLimit, bufferMaxAge),
                outbox,
                database == null ? null : new Settings.Inboxing(database, inboxMaxAge),
                database == null ? null : transactions.apply(database),
                onFailure,
                observer,
                Objects.requireNonNullElseGet(json, Jackson2Mapper::standard),
                clock);
        return new HermesAgent(settings, link.apply(settings));
    }

    private static void require(boolean holds, String setting, Object found, String wanted) {
        if (!holds) {
            throw new IllegalArgumentException(setting + " is '" + found + "', but must be " + wanted);
        }
    }
}
