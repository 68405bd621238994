package io.hermes.runtime.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells the requests that this process sends to its own hooks port, for {@code hermes send}, from all others. */
public final class OwnRequests {
    /** Its name keeps it from being stored. */
    public static final String HEADER = "hermes-own-token";

    public static final String TOKEN = UUID.randomUUID().toString();

    private OwnRequests() {}

    public static boolean isToken(@Nullable String value) {
        return value != null && MessageDigest.isEqual(value.getBytes(UTF_8), TOKEN.getBytes(UTF_8));
    }
}
