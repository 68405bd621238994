package io.hermes.rules.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import io.hermes.rules.event.Event;
import java.util.Base64;

/** How a broker's keys and headers, which are bytes, read as text. */
public final class BrokerText {
    public static final String BASE64 = "base64:";

    private BrokerText() {}

    /** Bytes as text if they are text, and else as base64. */
    public static String of(byte[] bytes) {
        return isText(bytes)
                ? new String(bytes, UTF_8)
                : BASE64 + Base64.getEncoder().encodeToString(bytes);
    }

    public static boolean isText(byte[] bytes) {
        return Utf8.isWellFormed(bytes) && !Bytes.contains(bytes, (byte) 0);
    }

    /** Any key serves to order events, so one that is too long to index is hashed. */
    public static String eventKey(String key) {
        return key.indexOf(0) >= 0 || key.getBytes(UTF_8).length > Event.MAX_NAME_BYTES
                ? "sha256:" + Hashing.sha256().hashString(key, UTF_8)
                : key;
    }
}
