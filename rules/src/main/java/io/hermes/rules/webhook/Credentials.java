package io.hermes.rules.webhook;

import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.SenderHandshake;
import io.hermes.crds.collector.sender.Signature;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps credentials out of stored headers and queries. A signature is one: with the body, it replays the request. */
public final class Credentials {
    private static final List<String> WORDS = List.of(
            "authorization",
            "cookie",
            "token",
            "secret",
            "password",
            "signature",
            "hmac",
            "apikey",
            "api-key",
            "api_key");
    private static final Set<String> SHORT_NAMES = Set.of("auth", "jwt", "sig", "sign");
    // These describe one connection, or an encoding that has been undone.
    private static final Set<String> TRANSPORT =
            Set.of("connection", "keep-alive", "content-length", "transfer-encoding", "content-encoding", "expect");
    // A shorter secret would be found in harmless values by chance.
    private static final int SHORTEST_RECOGNISED_SECRET = 8;

    private final Set<String> names = new HashSet<>();
    private final List<String> secrets;

    Credentials(Sender sender, List<String> secrets) {
        this.secrets = secrets.stream()
                .filter(secret -> secret.length() >= SHORTEST_RECOGNISED_SECRET)
                .toList();
        Stream.concat(
                        sender.signatures().stream().map(Signature::value),
                        sender.handshakes().stream().map(SenderHandshake::token))
                .filter(place -> place != null && place.field() == null)
                .forEach(place -> names.add(new Location(place).name().toLowerCase(Locale.ROOT)));
    }

    /** Whether a lower-case name is of the kind that credentials go by. */
    public static boolean isCredentialName(String name) {
        return SHORT_NAMES.contains(name) || (containsAny(name, WORDS) && !name.endsWith("idempotency-token"));
    }

    Map<String, String> storedHeaders(Map<String, String> headers) {
        Map<String, String> kept = new HashMap<>();
        headers.forEach((name, value) -> {
            if (!TRANSPORT.contains(name) && !isCredential(name, value)) {
                kept.put(name, value);
            }
        });
        return kept;
    }

    Map<String, String> storedQuery(Map<String, String> query) {
        if (query.isEmpty()) {
            return query;
        }
        Map<String, String> kept = new HashMap<>(query);
        kept.entrySet()
                .removeIf(field -> isCredential(field.getKey().toLowerCase(Locale.ROOT), field.getValue())
                        || containsAny(field.getKey(), secrets));
        return kept;
    }

    private boolean isCredential(String name, String value) {
        return names.contains(name) || isCredentialName(name) || containsAny(value, secrets);
    }

    private static boolean containsAny(String text, List<String> parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }
}
