package io.hermes.testkit.brokers;

import io.hermes.testkit.Endpoints;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Sends as a provider of webhooks does: in order, and again with the same id until it is answered. A topic is a path. */
public final class WebhookSender implements SourcePeer {
    /** With 400, Hermes has kept what it could not read. */
    private static final Set<Integer> TAKEN = Set.of(200, 400);

    private record Outgoing(String id, Published message) {}

    private final Credentials credentials = new Credentials("webhook");
    private final Map<String, Queue<Outgoing>> topics = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Endpoints hermes;
    private volatile String password = Credentials.PASSWORD;
    private volatile boolean running = true;

    public WebhookSender(Endpoints hermes) {
        this.hermes = hermes;
        var unused = thread.scheduleWithFixedDelay(() -> topics.forEach(this::send), 0, 50, TimeUnit.MILLISECONDS);
    }

    private void send(String topic, Queue<Outgoing> waiting) {
        try {
            while (running && !waiting.isEmpty() && TAKEN.contains(post(topic, waiting.element()))) {
                waiting.remove();
            }
        } catch (UncheckedIOException away) {
            // It is sent again.
        }
    }

    private int post(String topic, Outgoing next) {
        Map<String, String> headers = new HashMap<>(next.message().headers());
        headers.put("Authorization", "Bearer " + password);
        headers.put("Idempotency-Key", next.id());
        String[] pairs = headers.entrySet().stream()
                .flatMap(header -> Stream.of(header.getKey(), header.getValue()))
                .toArray(String[]::new);
        return hermes.post("/" + topic, next.message().body(), pairs).statusCode();
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void kill() {
        running = false;
    }

    @Override
    public synchronized String newTopic() {
        String name = "topic" + (topics.size() + 1);
        topics.put(name, new ConcurrentLinkedQueue<>());
        return name;
    }

    @Override
    public void publish(String topic, List<Published> records) {
        Queue<Outgoing> waiting = Objects.requireNonNull(topics.get(topic));
        records.forEach(record -> waiting.add(new Outgoing(topic + "/" + UUID.randomUUID(), record)));
    }

    @Override
    public void lockOut(String newPassword) {
        password = newPassword;
    }

    @Override
    public String secret() {
        return credentials.secret(Map.of("password", password));
    }

    @Override
    public String collector(String topic) {
        return "webhook: {path: /%s, verify: {type: Bearer, secretRefs: [%s]}}"
                .formatted(topic, credentials.ref("password"));
    }

    /** Each request states its content type. */
    @Override
    public String jsonCollector(String topic) {
        return collector(topic);
    }

    @Override
    public Names names(String topic, String key) {
        return new Names(topic + "/.+", "webhook-\\d+", key);
    }

    @Override
    public String reason(Fault fault) {
        return fault == Fault.LOCKED_OUT ? "wrong_credentials" : SourcePeer.super.reason(fault);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
