package io.hermes.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import io.hermes.crds.executor.HttpExecutor.CloudEventsMode;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.BrokerText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an event's text cannot say of the Kafka record that it came from: the bytes of its key and headers, and that it
 * had no value. Three headers keep this in the store, and a Kafka executor restores the record from them.
 */
public final class KafkaOriginal {
    private static final String KEY = "kafka-key";
    private static final String BINARY_HEADERS = "kafka-binary-headers";
    private static final String TOMBSTONE = "kafka-tombstone";
    private static final List<String> NOTES = List.of(KEY, BINARY_HEADERS, TOMBSTONE);

    private final Map<String, String> headers;

    private KafkaOriginal(Map<String, String> headers) {
        this.headers = headers;
    }

    public static KafkaOriginal of(Event event) {
        return new KafkaOriginal(event.headers());
    }

    /**
     * Notes in a message's headers what its text has lost of the record.
     *
     * @param recordHeaders by their lower-case names
     */
    public static Message note(
            Message message, byte @Nullable [] key, Map<String, byte[]> recordHeaders, boolean tombstone) {
        Map<String, String> notes = new HashMap<>();
        if (key != null
                && (key.length == 0
                        || !BrokerText.isText(key)
                        || !BrokerText.of(key).equals(message.key()))) {
            notes.put(KEY, BaseEncoding.base64().encode(key));
        }
        recordHeaders.forEach((name, value) -> {
            if (!BrokerText.isText(value) && message.headers().containsKey(name)) {
                notes.merge(BINARY_HEADERS, name, (names, next) -> names + "," + next);
            }
        });
        if (tombstone) {
            notes.put(TOMBSTONE, "true");
        }
        if (notes.isEmpty() && NOTES.stream().noneMatch(message.headers()::containsKey)) {
            return message;
        }
        Map<String, String> all = new HashMap<>(message.headers());
        // A record's own headers of these names tell of an earlier record.
        NOTES.forEach(all::remove);
        all.putAll(notes);
        return message.withHeaders(all);
    }

    /** The bytes of a rendered key, which are the record's own if it is the text that they were read as. */
    public byte @Nullable [] key(String rendered) {
        byte[] original = decode(headers.get(KEY));
        if (original != null
                && (rendered.equals(BrokerText.eventKey(BrokerText.of(original)))
                        || rendered.equals(headers.get("ce-partitionkey")))) {
            return original;
        }
        return rendered.isEmpty() ? null : rendered.getBytes(UTF_8);
    }

    /** The bytes of a rendered header, which are the record's own if it copies a binary header. */
    public byte[] header(String rendered) {
        boolean copiesBinary = rendered.startsWith(BrokerText.BASE64)
                && Splitter.on(',')
                        .splitToStream(headers.getOrDefault(BINARY_HEADERS, ""))
                        .anyMatch(name -> rendered.equals(headers.get(name)));
        byte[] original = copiesBinary ? decode(rendered.substring(BrokerText.BASE64.length())) : null;
        return original == null ? rendered.getBytes(UTF_8) : original;
    }

    /** The value for a body. A tombstone has none, unless the action gave it one. */
    public byte @Nullable [] value(byte[] body) {
        return body.length == 0 && "true".equals(headers.get(TOMBSTONE)) ? null : body;
    }

    /** For a preview: where the record differs from the text of its address and body. */
    public Map<String, String> describe(BrokerTemplates.Address address, Body body, @Nullable CloudEventsMode mode) {
        Map<String, String> shown = new TreeMap<>();
        List<String> binary = new ArrayList<>();
        byte[] key = key(address.key());
        if (key != null) {
            shown.put("key", BrokerText.of(key));
            if (!BrokerText.isText(key)) {
                binary.add("key");
            }
        }
        address.headers().forEach((name, value) -> {
            if (!Arrays.equals(header(value), value.getBytes(UTF_8))) {
                binary.add("headers." + name);
            }
        });
        if (!binary.isEmpty()) {
            shown.put("binary", String.join(", ", binary));
        }
        if (mode != CloudEventsMode.Structured && value(body.bytes()) == null) {
            shown.put("tombstone", "true");
        }
        return shown;
    }

    private static byte @Nullable [] decode(@Nullable String base64) {
        return base64 != null && BaseEncoding.base64().canDecode(base64)
                ? BaseEncoding.base64().decode(base64)
                : null;
    }
}
