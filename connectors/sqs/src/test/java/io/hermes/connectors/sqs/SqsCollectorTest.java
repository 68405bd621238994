package io.hermes.connectors.sqs;

import static io.hermes.connectors.sqs.Queues.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

class SqsCollectorTest {
    @Test
    void aMessageStaysHiddenWhileItWaitsToBeStoredAndIsGivenBackIfItNeverIs() throws Exception {
        String queue = SQS.newTopic();
        SQS.publish(queue, List.of(Published.of("slow")));
        SqsSource source = Queues.source(SQS.collector(queue).replace("3s", "2s"));
        String id;

        try (Feed feed = source.open()) {
            id = Queues.next(feed).get(0).id();
            assertThat(SQS.client()
                            .receiveMessage(request ->
                                    request.queueUrl(SQS.openUrl(queue)).waitTimeSeconds(3))
                            .messages())
                    .isEmpty();
            assertThat(feed.poll().messages()).isEmpty();
        }
        source.shutDown();

        assertThat(Queues.take(SQS.collector(queue), 1)).map(Message::id).containsExactly(id);
        assertThat(SQS.client()
                        .getQueueAttributes(
                                request -> request.queueUrl(SQS.openUrl(queue)).attributeNames(QueueAttributeName.ALL))
                        .attributes())
                .containsEntry(QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES, "0")
                .containsEntry(QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE, "0");
    }

    @Test
    void aQueueWhoseUrlHasNoAccountIsLookedUpByItsName() throws Exception {
        String queue = SQS.newTopic();
        SQS.publish(queue, List.of(Published.of("found")));
        String collector = SQS.collector(queue).replaceFirst("/\\d+/" + queue, "/" + queue);

        assertThat(collector).isNotEqualTo(SQS.collector(queue));
        assertThat(Queues.take(collector, 1))
                .map(message -> message.body().asText())
                .containsExactly("found");
    }

    @Test
    void theGroupsOfAFifoQueueAreKeysAndKeepTheirOrder() throws Exception {
        String queue = SQS.newFifoQueue();
        SQS.publish(
                queue,
                IntStream.range(0, 200)
                        .mapToObj(n -> new Published(Integer.toString(n).getBytes(UTF_8), "g" + n % 8, Map.of()))
                        .toList());

        Map<String, List<Integer>> byKey = Queues.take(SQS.collector(queue), 200).stream()
                .collect(Collectors.groupingBy(
                        Message::key,
                        Collectors.mapping(
                                message -> Integer.valueOf(message.body().asText()), Collectors.toList())));

        assertThat(byKey)
                .hasSize(8)
                .allSatisfy((key, numbers) -> assertThat(numbers).hasSize(25).isSorted());
    }

    @Test
    void noticesOfS3ThatCameThroughSnsAreUnwrappedAndOtherMessagesStay() throws Exception {
        String queue = SQS.newTopic();
        String record = """
                {"eventName":"ObjectCreated:Put","s3":{"bucket":{"name":"scans"},"object":{"key":"%s","size":1.50}}}""";
        String notice = Json.text(Map.of(
                "Type", "Notification",
                "MessageId", "m1",
                "TopicArn", "arn:aws:sns:eu-west-1:123456789012:uploads",
                "MessageAttributes", Map.of("Shop", Map.of("Value", "north"), "api-key", Map.of("Value", "hidden")),
                "Message", "{\"Records\":[" + record.formatted("a+b%2B%C3%A9") + "," + record.formatted("c") + "]}"));
        SQS.publish(
                queue,
                List.of(
                        Published.of(notice),
                        Published.of("{\"Event\":\"s3:TestEvent\"}"),
                        Published.of("{\"Records\":[1]}"),
                        new Published("not base64!".getBytes(UTF_8), null, Map.of(SqsMessages.ENCODING, "base64"))));

        List<Message> messages = Queues.take(Flows.with(SQS.collector(queue), "unwrap: [Sns, S3]"), 5);

        assertThat(messages)
                .map(Message::type)
                .containsExactlyInAnyOrder(
                        "s3:ObjectCreated:Put", "s3:ObjectCreated:Put", "s3:TestEvent", queue, queue);
        assertThat(messages)
                .filteredOn(message -> message.problem() != null)
                .map(message -> message.body().asText())
                .containsExactly("not base64!");
        assertThat(messages)
                .filteredOn(message -> message.id().equals("uploads/m1/0"))
                .singleElement()
                .satisfies(first -> {
                    assertThat(first.body().asText()).isEqualTo(record.formatted("a+b%2B%C3%A9"));
                    assertThat(first.key()).isEqualTo("scans/a b+é");
                    assertThat(first.headers())
                            .containsAllEntriesOf(Map.of("s3-object", "a b+é", "shop", "north", "sns-message-id", "m1"))
                            .doesNotContainKey("api-key");
                });
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0, 1", "5, 0, 0, 4", "5, 2, 400, 5", "5, 10, 2000, 6", "32, 10, 2000, 32", "32, 10, 10000000, 1"
    })
    void pollsGrowWithABacklogAndShrinkWithItsMessagesSize(int polls, int count, int bytes, int next) {
        assertThat(SqsFeed.pollsAfter(polls, new Receipt(List.of(), Collections.nCopies(count, "handle"), bytes)))
                .isEqualTo(next);
    }
}
