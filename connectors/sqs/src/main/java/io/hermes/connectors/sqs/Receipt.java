package io.hermes.connectors.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.SqsCollector;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerText;
import io.hermes.runtime.broker.Incoming;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/**
 * What one request has received: up to ten messages, which stay hidden from other readers until they are deleted.
 *
 * @param handles name them in a request to delete or to hide them
 */
record Receipt(List<Message> messages, List<String> handles, int bytes) {
    static Receipt of(
            List<software.amazon.awssdk.services.sqs.model.Message> received, String queue, SqsCollector spec) {
        List<Message> messages = new ArrayList<>();
        List<String> handles = new ArrayList<>();
        int bytes = 0;
        for (var each : received) {
            messages.addAll(Notices.unwrap(message(each, queue, spec.contentType()), spec));
            handles.add(each.receiptHandle());
            bytes += each.body().length();
        }
        return new Receipt(messages, handles, bytes);
    }

    private static Message message(
            software.amazon.awssdk.services.sqs.model.Message received, String queue, @Nullable String contentType) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        received.messageAttributes().forEach((name, value) -> headers.put(name, text(value)));
        unpackOverflow(headers);
        byte[] body = received.body().getBytes(UTF_8);
        String problem = null;
        if ("base64".equalsIgnoreCase(headers.get(SqsMessages.ENCODING))) {
            try {
                body = Base64.getDecoder().decode(received.body().replaceAll("\\s", ""));
                headers.remove(SqsMessages.ENCODING);
            } catch (IllegalArgumentException e) {
                problem = "the body is not base64, as its attribute " + SqsMessages.ENCODING + " says";
            }
        }
        Map<String, String> system = received.attributesAsStrings();
        var incoming = new Incoming().key(system.get("MessageGroupId"));
        headers.forEach(incoming::header);
        return incoming.header("sqs-queue", queue)
                .header("sqs-message-id", received.messageId())
                .header("sqs-sent-timestamp", system.get("SentTimestamp"))
                .header("sqs-sequence-number", system.get("SequenceNumber"))
                .message(queue, received.messageId(), body, contentType)
                .withProblem(problem);
    }

    private static String text(MessageAttributeValue value) {
        return value.binaryValue() != null
                ? BrokerText.of(value.binaryValue().asByteArrayUnsafe())
                : requireNonNullElse(value.stringValue(), "");
    }

    private static void unpackOverflow(Map<String, String> headers) {
        String packed = headers.get(SqsMessages.OVERFLOW);
        if (packed != null && Body.of(packed.getBytes(UTF_8), Body.JSON).payload() instanceof Map<?, ?> fields) {
            headers.remove(SqsMessages.OVERFLOW);
            fields.forEach((name, value) -> {
                if (SqsMessages.isAttributeName(name.toString()) && value instanceof String text) {
                    headers.putIfAbsent(name.toString(), BrokerText.of(text.getBytes(UTF_8)));
                }
            });
        }
    }
}
