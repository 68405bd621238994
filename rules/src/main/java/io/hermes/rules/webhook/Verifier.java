package io.hermes.rules.webhook;

import com.google.common.base.Splitter;
import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Param;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.webhook.Refusal.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tries a sender's ways of signing with a collector's keys. Safe for many threads. */
final class Verifier {
    // When several ways fail, the sender hears of the one that it came closest with.
    private static final List<Reason> CLOSER = List.of(
            Reason.MISSING_CREDENTIALS,
            Reason.MALFORMED_CREDENTIALS,
            Reason.WRONG_CREDENTIALS,
            Reason.STALE_TIMESTAMP,
            Reason.BAD_REQUEST,
            Reason.BODY_TOO_LARGE);

    /** A way of signing with one key. A fetched key has no Secret. */
    record Match(Scheme scheme, @Nullable SecretRef ref, Key key) {}

    private record Way(Scheme scheme, List<Match> keys) {
        boolean fetches() {
            return scheme.spec().keyUrl() != null;
        }
    }

    private record Expected(String param, Location place, List<String> values) {}

    private final Verify.Type type;
    private final List<Scheme> schemes;
    private final List<Way> ways = new ArrayList<>();
    private final List<Match> inOrderOfKeys = new ArrayList<>();
    private final List<Expected> expected = new ArrayList<>();
    private final boolean fetches;

    Verifier(Verify verify, Sender sender, Scheme.Context context, Keyring keyring) {
        type = verify.type();
        schemes = sender.signatures().stream()
                .map(spec -> new Scheme(spec, context))
                .toList();
        keyring.read(verify.secretRefs(), this::keysOf)
                .forEach((ref, keys) -> keys.forEach((scheme, key) -> inOrderOfKeys.add(new Match(scheme, ref, key))));
        for (Scheme scheme : schemes) {
            var way = new Way(
                    scheme,
                    inOrderOfKeys.stream()
                            .filter(match -> match.scheme().equals(scheme))
                            .toList());
            if (way.fetches() || !way.keys().isEmpty()) {
                ways.add(way);
            }
        }
        fetches = ways.stream().anyMatch(Way::fetches);
        for (Param param : sender.params()) {
            String value = verify.params().get(param.name());
            if (value != null && param.place() != null) {
                expected.add(new Expected(
                        param.name(),
                        new Location(param.place()),
                        Splitter.on(',').trimResults().splitToList(value)));
            }
        }
    }

    private Map<Scheme, Key> keysOf(String secret) {
        Map<Scheme, Key> keys = new LinkedHashMap<>();
        List<IllegalArgumentException> faults = new ArrayList<>();
        for (Scheme scheme : schemes) {
            try {
                Checks.require(scheme.spec().keyUrl() == null, "is of no use to verify.type " + type);
                keys.put(scheme, Key.of(scheme.spec(), secret));
            } catch (IllegalArgumentException e) {
                faults.add(e);
            }
        }
        if (keys.isEmpty()) {
            throw faults.isEmpty()
                    ? new IllegalArgumentException("is of no use to verify.type " + type)
                    : faults.get(0);
        }
        // Anyone may know a public key, so it never serves as a shared one.
        if (keys.values().stream().anyMatch(Key::isPublic)) {
            keys.values().removeIf(key -> !key.isPublic());
        }
        return keys;
    }

    List<Scheme> schemes() {
        return schemes;
    }

    boolean hasKey() {
        return schemes.isEmpty() || !ways.isEmpty();
    }

    boolean usesPublicKeys() {
        return fetches || inOrderOfKeys.stream().anyMatch(match -> match.key().isPublic());
    }

    /** Nothing is fetched for a request that would be refused whatever the key. */
    Optional<KeyRequest> keyRequest(WebhookRequest request, Instant now) throws Refusal {
        if (!fetches) {
            return Optional.empty();
        }
        var values = new RequestValues(request);
        for (Way way : ways) {
            if (way.fetches() && isWellFormed(way.scheme(), values, now)) {
                checkParams(values);
                return Optional.of(way.scheme().keyRequest(values));
            }
        }
        return Optional.empty();
    }

    private static boolean isWellFormed(Scheme scheme, RequestValues values, Instant now) {
        try {
            var unused = scheme.read(values, now);
            return true;
        } catch (Refusal verifyWillSayWhy) {
            return false;
        }
    }

    /** Gives what matched, or nothing if the sender does not sign. */
    Optional<Match> verify(WebhookRequest request, Instant now, PublicKeys fetched) throws Refusal {
        if (schemes.isEmpty()) {
            return Optional.empty();
        }
        var values = new RequestValues(request);
        Refusal closest = null;
        for (Way way : ways) {
            try {
                return Optional.of(match(way, values, now, fetched));
            } catch (Refusal refusal) {
                if (closest == null || CLOSER.indexOf(refusal.reason()) > CLOSER.indexOf(closest.reason())) {
                    closest = refusal;
                }
            }
        }
        throw closest != null ? closest : noKey();
    }

    private Match match(Way way, RequestValues values, Instant now, PublicKeys fetched) throws Refusal {
        Scheme.Check check = way.scheme().read(values, now);
        for (Match match : way.fetches() ? List.of(new Match(way.scheme(), null, Key.fetched(fetched))) : way.keys()) {
            if (check.passes(match.key())) {
                checkParams(values);
                return match;
            }
        }
        throw noKey();
    }

    private Refusal noKey() {
        return new Refusal(Reason.WRONG_CREDENTIALS, "The request matches no key of this " + type + " collector.");
    }

    private void checkParams(RequestValues values) throws Refusal {
        for (Expected one : expected) {
            if (!one.values().contains(one.place().required(values, one.param()))) {
                throw new Refusal(
                        Reason.WRONG_CREDENTIALS,
                        "The " + one.place() + " is not this collector's verify.params." + one.param() + ".");
            }
        }
    }

    /** The first way to sign with this key, or else with the first key that the sender has too. */
    Optional<Match> signer(@Nullable SecretRef ref) {
        return inOrderOfKeys.stream()
                .filter(match -> !match.key().isPublic() && (ref == null || ref.equals(match.ref())))
                .findFirst();
    }

    WebhookRequest sign(WebhookRequest request, Match signer, Instant now) throws Refusal {
        WebhookRequest filled = request;
        for (Expected one : expected) {
            if (one.place().first(new RequestValues(filled)) == null) {
                filled = one.place().write(filled, one.values().get(0));
            }
        }
        return signer.scheme().sign(filled, signer.key(), now);
    }
}
