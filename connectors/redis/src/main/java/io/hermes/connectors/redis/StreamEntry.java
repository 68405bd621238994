package io.hermes.connectors.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.runtime.broker.Incoming;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entry of a stream. */
record StreamEntry(String id, Map<String, byte[]> fields) {
    static List<StreamEntry> all(Object answer) {
        // Redis 6.2 gives null for a pending entry that was trimmed away.
        return ((List<?>) answer)
                .stream().filter(Objects::nonNull).map(StreamEntry::of).toList();
    }

    private static StreamEntry of(Object answer) {
        List<?> entry = (List<?>) answer;
        List<?> pairs = (List<?>) entry.get(1);
        Map<String, byte[]> fields = new LinkedHashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            fields.put(new String((byte[]) pairs.get(i), UTF_8), (byte[]) pairs.get(i + 1));
        }
        return new StreamEntry(new String((byte[]) entry.get(0), UTF_8), fields);
    }

    /** With a field called body, the other fields are headers. Without one, the fields are the payload. */
    Message message(String topic, @Nullable String contentType) {
        var incoming = new Incoming().key(Incoming.text(fields.get(RedisServer.KEY_FIELD)));
        byte[] body = fields.get(RedisServer.BODY_FIELD);
        if (body == null) {
            Map<String, @Nullable String> payload = new LinkedHashMap<>();
            fields.forEach((name, value) -> payload.put(name, Incoming.text(value)));
            return incoming.message(topic, id, Json.write(payload), Body.JSON);
        }
        fields.forEach((name, value) -> {
            if (!name.equals(RedisServer.BODY_FIELD)) {
                incoming.header(name, Incoming.text(value));
            }
        });
        return incoming.message(topic, id, body, contentType);
    }
}
