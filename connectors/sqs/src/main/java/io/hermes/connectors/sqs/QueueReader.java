package io.hermes.connectors.sqs;

import com.google.common.base.Suppliers;
import io.hermes.crds.collector.SqsCollector;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** The requests with which a collector reads one queue. Each blocks. */
final class QueueReader implements AutoCloseable {
    /** The most messages in any one request. */
    static final int FULL = 10;

    private final SqsClient client;
    private final QueueUrl queue;
    private final Supplier<String> url;
    private final SqsCollector spec;

    QueueReader(SqsClient client, SqsCollector spec) {
        this.client = client;
        this.spec = spec;
        queue = QueueUrl.parse(spec.queueUrl());
        url = Suppliers.memoize(() -> queue.hasAccount()
                ? queue.toString()
                : client.getQueueUrl(request -> request.queueName(queue.name())).queueUrl());
    }

    Receipt receive(Duration wait, Duration hideFor) {
        var answer = client.receiveMessage(request -> request.queueUrl(url.get())
                .maxNumberOfMessages(FULL)
                .waitTimeSeconds((int) wait.toSeconds())
                .visibilityTimeout((int) hideFor.toSeconds())
                .messageAttributeNames("All")
                .messageSystemAttributeNames(MessageSystemAttributeName.ALL));
        return Receipt.of(answer.messages(), queue.name(), spec);
    }

    /** A message that SQS fails to delete comes again, and is then known by its id. */
    void delete(List<String> handles) {
        client.deleteMessageBatch(request -> request.queueUrl(url.get())
                .entries(IntStream.range(0, handles.size())
                        .mapToObj(i -> DeleteMessageBatchRequestEntry.builder()
                                .id(Integer.toString(i))
                                .receiptHandle(handles.get(i))
                                .build())
                        .toList()));
    }

    /** Hides messages for this long from now. No time gives them back. */
    void hide(List<String> handles, Duration time) {
        client.changeMessageVisibilityBatch(request -> request.queueUrl(url.get())
                .entries(IntStream.range(0, handles.size())
                        .mapToObj(i -> ChangeMessageVisibilityBatchRequestEntry.builder()
                                .id(Integer.toString(i))
                                .receiptHandle(handles.get(i))
                                .visibilityTimeout((int) time.toSeconds())
                                .build())
                        .toList()));
    }

    @Override
    public void close() {
        client.close();
    }
}
