package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/** The hash behind stored identities and ordering queues. */
public final class Hashes {
    private Hashes() {}

    /** Hashes texts that hold no NUL. It is SHA-256, so that no sender can make another's event a duplicate. */
    public static long of(String... parts) {
        return Hashing.sha256().hashString(String.join("\0", parts), UTF_8).asLong();
    }
}
