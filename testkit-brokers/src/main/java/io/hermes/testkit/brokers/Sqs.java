package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hermes.testkit.Ports;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;

/**
 * ElasticMQ, standing in for SQS behind an {@link SqsFront}. It keeps its queues in memory and SQS does not lose them, so
 * it is the front that is killed.
 */
public final class Sqs implements Broker {
    public static final String REGION = "eu-west-1";
    private static final String ACCOUNT = "/000000000000/";
    private static final String ENCODING = "Content-Transfer-Encoding";
    private static final int REQUESTS_AT_ONCE = 20;

    private final ServerProcess server = new ServerProcess("sqs");
    private final Certificate certificate = Certificate.generate(server.folder());
    private final int port = Ports.free();
    private final int securePort = Ports.free();
    private final Credentials credentials = new Credentials("sqs");
    private final Map<String, String> keys = new ConcurrentHashMap<>(Map.of(Credentials.USER, Credentials.PASSWORD));
    private final AtomicInteger topics = new AtomicInteger();
    private final Map<String, List<Published>> taken = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(REQUESTS_AT_ONCE);
    private final SqsClient client;
    private @Nullable SqsFront front;

    public Sqs() {
        start();
        client = SqsClient.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .region(Region.of(REGION))
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("any", "any")))
                .httpClientBuilder(Apache5HttpClient.builder())
                .build();
    }

    /** The bare client. */
    public SqsClient client() {
        return client;
    }

    /** A queue's URL past the front, where any key will do. */
    public String openUrl(String queue) {
        return "http://127.0.0.1:" + port + ACCOUNT + queue;
    }

    /** The secret keys that the front takes, by their ids. They may be added to. */
    public Map<String, String> keys() {
        return keys;
    }

    @Override
    public synchronized void start() {
        server.startJava("ElasticMqServer", port);
        if (front == null) {
            front = new SqsFront(
                    securePort,
                    Certificate.serverContext(server.folder()),
                    URI.create("http://127.0.0.1:" + port),
                    keys);
        }
    }

    @Override
    public synchronized void kill() {
        if (front != null) {
            front.close();
            front = null;
        }
    }

    @Override
    public long pid() {
        return server.pid();
    }

    @Override
    public String newTopic() {
        return newQueue("", Map.of());
    }

    public String newFifoQueue() {
        return newQueue(".fifo", Map.of(QueueAttributeName.FIFO_QUEUE, "true"));
    }

    private String newQueue(String suffix, Map<QueueAttributeName, String> attributes) {
        String name = "queue" + topics.incrementAndGet() + suffix;
        client.createQueue(request -> request.queueName(name).attributes(attributes));
        return name;
    }

    @Override
    public void publish(String topic, List<Published> records) throws Exception {
        boolean fifo = topic.endsWith(".fifo");
        List<Future<SendMessageBatchResponse>> answers = new ArrayList<>();
        for (int from = 0; from < records.size(); from += 10) {
            var entries = records.subList(from, Math.min(from + 10, records.size())).stream()
                    .map(record -> entry(record, fifo))
                    .toList();
            answers.add(threads.submit(() -> client.sendMessageBatch(
                    request -> request.queueUrl(openUrl(topic)).entries(entries))));
            if (fifo) {
                answers.get(answers.size() - 1).get();
            }
        }
        for (var answer : answers) {
            if (!answer.get().failed().isEmpty()) {
                throw new IllegalStateException(answer.get().failed().toString());
            }
        }
    }

    private static SendMessageBatchRequestEntry entry(Published record, boolean fifo) {
        Map<String, String> headers = new HashMap<>(record.headers());
        String body = record.text();
        if (body.indexOf(0) >= 0) {
            body = Base64.getEncoder().encodeToString(record.body());
            headers.put(ENCODING, "base64");
        }
        Map<String, MessageAttributeValue> attributes = new HashMap<>();
        headers.forEach((name, value) -> attributes.put(
                name,
                MessageAttributeValue.builder()
                        .dataType("String")
                        .stringValue(value)
                        .build()));
        String id = UUID.randomUUID().toString();
        return SendMessageBatchRequestEntry.builder()
                .id(id)
                .messageBody(body)
                .messageAttributes(attributes)
                .messageGroupId(fifo ? requireNonNullElse(record.key(), "none") : null)
                .messageDeduplicationId(fifo ? id : null)
                .build();
    }

    /** A queue can only be read by emptying it, so this remembers what it has taken. */
    @Override
    public List<Published> read(String topic) throws Exception {
        List<Published> found = taken.computeIfAbsent(topic, first -> Collections.synchronizedList(new ArrayList<>()));
        Callable<Boolean> drain = () -> {
            while (take(topic, found)) {}
            return true;
        };
        if (take(topic, found)) {
            for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(REQUESTS_AT_ONCE, drain))) {
                done.get();
            }
        }
        return List.copyOf(found);
    }

    private boolean take(String topic, List<Published> found) {
        List<Message> messages = client.receiveMessage(request -> request.queueUrl(openUrl(topic))
                        .maxNumberOfMessages(10)
                        .messageAttributeNames("All")
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
                .messages();
        if (messages.isEmpty()) {
            return false;
        }
        messages.forEach(message -> found.add(published(message)));
        var entries = messages.stream()
                .map(message -> DeleteMessageBatchRequestEntry.builder()
                        .id(message.messageId())
                        .receiptHandle(message.receiptHandle())
                        .build())
                .toList();
        client.deleteMessageBatch(request -> request.queueUrl(openUrl(topic)).entries(entries));
        return true;
    }

    private static Published published(Message message) {
        Map<String, String> headers = new HashMap<>();
        message.messageAttributes().forEach((name, value) -> headers.put(name, value.stringValue()));
        return new Published(
                message.body().getBytes(UTF_8),
                message.attributes().get(MessageSystemAttributeName.MESSAGE_GROUP_ID),
                headers);
    }

    @Override
    public void lockOut(String password) {
        keys.put(Credentials.USER, password);
    }

    @Override
    public String secret() {
        return credentials.secret(Map.of(
                "user", Credentials.USER,
                "password", requireNonNull(keys.get(Credentials.USER)),
                "crt", certificate.pem(),
                "key", certificate.keyPem()));
    }

    @Override
    public String collector(String topic) {
        return Flows.with(executor(topic), "visibilityTimeout: 3s");
    }

    @Override
    public String executor(String topic) {
        return "sqs: {%s, %s}".formatted(address(topic), login());
    }

    /** The fields that reach a queue through the front. */
    public String address(String queue) {
        return "queueUrl: \"https://127.0.0.1:" + securePort + ACCOUNT + queue + "\", " + credentials.tls();
    }

    /** The field {@code aws}, with keys. */
    public String login() {
        return "aws: {region: %s, accessKeySecretRef: %s, secretKeySecretRef: %s}"
                .formatted(REGION, credentials.ref("user"), credentials.ref("password"));
    }

    @Override
    public void close() {
        kill();
        threads.shutdownNow();
        client.close();
        server.close();
    }
}
