package io.hermes.runtime.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.SenderAttributes;
import io.hermes.runtime.deliver.PullQueues.Pulled;
import io.hermes.runtime.execute.Call;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The answer to a pull. A body is a string, not nested JSON, so that it keeps its bytes and cannot spoil its batch. */
record Messages(long ackTimeoutMillis, List<Map<String, Object>> messages) {
    static Messages of(List<Pulled> pulled, Duration ackTimeout) {
        return new Messages(
                ackTimeout.toMillis(), pulled.stream().map(Messages::message).toList());
    }

    private static Map<String, Object> message(Pulled pulled) {
        Call call = pulled.call();
        Event event = call.event();
        Map<String, String> headers = new LinkedHashMap<>();
        call.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        if (call.body().contentType() != null) {
            headers.put("content-type", call.body().contentType());
        }
        Map<String, Object> message = new LinkedHashMap<>();
        message.put("receipt", pulled.receipt());
        message.put("id", event.id());
        message.put("type", event.type());
        message.put("source", event.source());
        message.put("key", event.key());
        message.put("attempt", call.attempt());
        message.put("idempotencyKey", call.idempotencyKey());
        message.put("headers", headers);
        putUnlessEmpty(message, "attributes", SenderAttributes.extensions(event));
        putUnlessEmpty(message, "origin", SenderAttributes.origin(event));
        byte[] body = call.body().bytes();
        if (Utf8.isWellFormed(body)) {
            message.put("body", new String(body, UTF_8));
        } else {
            message.put("bodyBase64", body);
        }
        return message;
    }

    private static void putUnlessEmpty(Map<String, Object> message, String field, Map<String, String> values) {
        if (!values.isEmpty()) {
            message.put(field, values);
        }
    }
}
