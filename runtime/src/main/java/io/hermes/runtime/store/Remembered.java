package io.hermes.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.hermes.rules.event.MadeFrom;
import org.jspecify.annotations.Nullable;

/**
 * What a leased source last saw of one thing, such as an object that it watches.
 *
 * @param key from {@link #keyOf}
 * @param outline only what identifies the thing and its version, which outlasts an erasure as an event's id does
 * @param content absent once any event whose {@link #HEADER} holds the key has been erased
 * @param madeFrom the event whose erasure takes the content too; it is not read back
 */
public record Remembered(
        String key,
        String outline,
        byte @Nullable [] content,
        @Nullable MadeFrom madeFrom) {
    public static final String HEADER = "hermes-remembered";

    public Remembered(String key, String outline, byte @Nullable [] content) {
        this(key, outline, content, null);
    }

    /** A hash, since a secret value is scrubbed from a header even where it is a part of a name. */
    public static String keyOf(String name) {
        return Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 32);
    }
}
