package io.hermes.connectors.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.rules.event.Json;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.SqsException;

/** Sends a batch as several requests at once. */
final class SqsProducer implements Target.Producer {
    private static final int REQUESTS_AT_ONCE = 20;
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(4);

    private record Stored(String queue, String messageId) {}

    private final SqsService service;
    private final QueueUrl ownQueue;
    private final Duration timeout;
    private final SqsClient client;
    private final SqsClient probing;
    private final Workers workers;

    SqsProducer(String name, SqsService service, QueueUrl ownQueue, Duration timeout) {
        this.service = service;
        this.ownQueue = ownQueue;
        this.timeout = timeout;
        client = service.client(timeout);
        probing = service.client(PROBE_TIMEOUT);
        workers = new Workers("sqs-" + name);
    }

    @Override
    public List<Outcome> send(String queue, List<Outgoing> messages) throws InterruptedException, ExecutionException {
        return new Sending(ownQueue.sibling(queue), messages).run();
    }

    /** Divides messages, which are named by their index, by the limits on a request's count and size. */
    private static List<List<Integer>> requests(List<Outgoing> messages) {
        List<List<Integer>> requests = new ArrayList<>();
        List<Integer> last = new ArrayList<>();
        int bytes = 0;
        for (int i = 0; i < messages.size(); i++) {
            int size = SqsMessages.size(messages.get(i).body(), messages.get(i).headers());
            if (last.isEmpty() || last.size() == QueueReader.FULL || bytes + size > SqsMessages.MAX_BYTES) {
                last = new ArrayList<>();
                requests.add(last);
                bytes = 0;
            }
            last.add(i);
            bytes += size;
        }
        return requests;
    }

    /** One batch on its way. */
    private final class Sending {
        private final QueueUrl queue;
        private final List<Outgoing> messages;
        private final AtomicReferenceArray<@Nullable Outcome> outcomes;

        Sending(QueueUrl queue, List<Outgoing> messages) {
            this.queue = queue;
            this.messages = messages;
            outcomes = new AtomicReferenceArray<>(messages.size());
        }

        List<Outcome> run() throws InterruptedException, ExecutionException {
            send(requests(messages));
            Outcome late = Fault.UNREACHABLE.outcome(queue.describe(), "no answer in time");
            return IntStream.range(0, messages.size())
                    .mapToObj(i -> requireNonNullElse(outcomes.get(i), late))
                    .toList();
        }

        private void send(List<List<Integer>> requests) throws InterruptedException, ExecutionException {
            Queue<List<Integer>> waiting = new ConcurrentLinkedQueue<>(requests);
            var senders = Stream.generate(() -> workers.run(() -> sendEach(waiting)))
                    .limit(Math.min(requests.size(), REQUESTS_AT_ONCE))
                    .toArray(CompletableFuture<?>[]::new);
            try {
                CompletableFuture.allOf(senders).get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                // What has been answered stands.
            } finally {
                waiting.clear();
                Stream.of(senders).forEach(sender -> sender.cancel(true));
            }
        }

        private boolean sendEach(Queue<List<Integer>> waiting) {
            for (List<Integer> request; (request = waiting.poll()) != null; ) {
                try {
                    record(client.sendMessageBatch(SendMessageBatchRequest.builder()
                            .queueUrl(queue.toString())
                            .entries(request.stream().map(this::entry).toList())
                            .build()));
                } catch (RuntimeException e) {
                    Fault fault = service.fault(e);
                    if (fault == Fault.INVALID && request.size() > 1) {
                        // A refusal of the whole request does not say which message is at fault.
                        request.forEach(index -> waiting.add(List.of(index)));
                    } else if (!Thread.currentThread().isInterrupted()) {
                        Outcome failed = fault.outcome(queue.describe(), SqsService.detail(e));
                        request.forEach(index -> outcomes.set(index, failed));
                    }
                }
            }
            return true;
        }

        private void record(SendMessageBatchResponse answer) {
            answer.successful()
                    .forEach(sent -> outcomes.set(
                            Integer.parseInt(sent.id()),
                            Outcome.succeeded(Json.write(new Stored(queue.name(), sent.messageId())))));
            answer.failed()
                    .forEach(failed -> outcomes.set(
                            Integer.parseInt(failed.id()),
                            SqsService.faultOf(failed.code())
                                    .outcome(queue.describe(), failed.code() + ": " + failed.message())));
        }

        private SendMessageBatchRequestEntry entry(int index) {
            Outgoing message = messages.get(index);
            Map<String, MessageAttributeValue> attributes = new HashMap<>();
            message.headers()
                    .forEach((name, value) -> attributes.put(
                            name,
                            MessageAttributeValue.builder()
                                    .dataType("String")
                                    .stringValue(value)
                                    .build()));
            return SendMessageBatchRequestEntry.builder()
                    .id(Integer.toString(index))
                    .messageBody(new String(message.body(), UTF_8))
                    .messageAttributes(attributes)
                    .messageGroupId(queue.isFifo() ? message.key() : null)
                    .messageDeduplicationId(queue.isFifo() ? message.tag() : null)
                    .build();
        }
    }

    @Override
    public void probe() {
        try {
            probing.getQueueAttributes(
                    request -> request.queueUrl(ownQueue.toString()).attributeNames(QueueAttributeName.QUEUE_ARN));
        } catch (SqsException e) {
            // A user that may only send has still been recognised.
            if (service.fault(e) != Fault.DENIED) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        workers.close();
        client.close();
        probing.close();
    }
}
