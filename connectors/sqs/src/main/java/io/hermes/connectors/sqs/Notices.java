package io.hermes.connectors.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.SqsCollector;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerText;
import io.hermes.rules.webhook.Credentials;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes apart what SNS and S3 put in a queue. Any other message stays as it is. */
final class Notices {
    private Notices() {}

    static List<Message> unwrap(Message message, SqsCollector settings) {
        Message inner = settings.unwrap().contains(SqsCollector.Notice.Sns)
                ? published(message, settings.contentType())
                : message;
        return settings.unwrap().contains(SqsCollector.Notice.S3) ? records(inner) : List.of(inner);
    }

    private static Message published(Message message, @Nullable String contentType) {
        Object notice = json(message);
        if (!"Notification".equals(at(notice, "Type"))
                || !(at(notice, "Message") instanceof String text)
                || !(at(notice, "TopicArn") instanceof String topic)
                || !(at(notice, "MessageId") instanceof String id)) {
            return message;
        }
        Map<String, String> headers = new HashMap<>(message.headers());
        headers.remove("content-type");
        if (at(notice, "MessageAttributes") instanceof Map<?, ?> attributes) {
            attributes.forEach((name, attribute) -> put(headers, name.toString(), at(attribute, "Value")));
        }
        put(headers, "sns-topic-arn", topic);
        put(headers, "sns-message-id", id);
        put(headers, "sns-subject", at(notice, "Subject"));
        put(headers, "sns-timestamp", at(notice, "Timestamp"));
        // SNS may put one message in the queue twice, and only its own id is then the same.
        return message.withBody(Body.of(text.getBytes(UTF_8), headers.getOrDefault("content-type", contentType)))
                .withHeaders(headers)
                .withId(topicName(topic) + "/" + id)
                .withType(topicName(topic));
    }

    private static String topicName(String arn) {
        return arn.substring(arn.lastIndexOf(':') + 1);
    }

    private static List<Message> records(Message message) {
        Object notice = json(message);
        if ("s3:TestEvent".equals(at(notice, "Event"))) {
            return List.of(message.withType("s3:TestEvent"));
        }
        List<Message> messages = new ArrayList<>();
        for (Object record : at(notice, "Records") instanceof List<?> records ? records : List.of()) {
            if (!(at(record, "eventName") instanceof String event)
                    || !(at(record, "s3", "bucket", "name") instanceof String bucket)
                    || !(at(record, "s3", "object", "key") instanceof String encoded)) {
                return List.of(message);
            }
            String object = decoded(encoded);
            Map<String, String> headers = new HashMap<>(message.headers());
            put(headers, "s3-bucket", bucket);
            put(headers, "s3-object", object);
            messages.add(message.withBody(Body.json(record))
                    .withHeaders(headers)
                    .withId(message.id() == null ? null : message.id() + "/" + messages.size())
                    .withType(event.startsWith("s3:") ? event : "s3:" + event)
                    .withKey(requireNonNullElse(message.key(), BrokerText.eventKey(bucket + "/" + object))));
        }
        return messages.isEmpty() ? List.of(message) : messages;
    }

    /** S3 writes an object's key as a form would, with + for a space. */
    private static String decoded(String key) {
        try {
            return URLDecoder.decode(key, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return key;
        }
    }

    // The collector's contentType is that of what a notice holds.
    private static @Nullable Object json(Message message) {
        return Body.of(message.body().bytes(), Body.JSON).payload();
    }

    private static @Nullable Object at(@Nullable Object value, String... path) {
        Object found = value;
        for (String name : path) {
            found = found instanceof Map<?, ?> fields ? fields.get(name) : null;
        }
        return found;
    }

    private static void put(Map<String, String> headers, String name, @Nullable Object value) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (value instanceof String text && SqsMessages.isAttributeName(name) && !Credentials.isCredentialName(lower)) {
            headers.put(lower, BrokerText.of(text.getBytes(UTF_8)));
        }
    }
}
