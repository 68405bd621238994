package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.UnsignedBytes;
import io.hermes.crds.collector.sender.KeyUrl;
import io.hermes.crds.collector.sender.Signature;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.crds.collector.sender.Signature.TimeFormat;
import io.hermes.rules.webhook.Refusal.Reason;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way of signing, compiled: it checks a request against a key, and signs one. */
final class Scheme {
    // A public-key check takes up to a millisecond, and anyone may ask for them.
    private static final int MOST_PUBLIC_KEY_CHECKS = 4;
    private static final byte[] NOTHING = {};
    private static final List<String> NO_URL = List.of("");

    /** What the schemes of one collector share. */
    record Context(
            Tolerance tolerance,
            @Nullable String publicUrl,
            Map<String, String> params,
            EventName id,
            List<Location> ciphertext) {}

    /** What remains to do for each key, once a request is known to be well-formed and fresh. */
    interface Check {
        boolean passes(Key key) throws Refusal;
    }

    private final Signature spec;
    private final Context context;
    private final Encoding encoding;
    private final Location value;
    private final SignedText signed;
    private final boolean signsUrl;
    private final @Nullable Location time;
    private final @Nullable Location bodyHash;
    private final @Nullable Location forbidden;
    private final @Nullable Location keyUrl;
    private final @Nullable UrlGuard guard;
    private final Map<String, List<SignedText>> claims = new LinkedHashMap<>();

    Scheme(Signature spec, Context context) {
        this.spec = spec;
        this.context = context;
        encoding = requireNonNullElse(spec.encoding(), Encoding.Hex);
        value = new Location(spec.value());
        signed = new SignedText(requireNonNullElse(spec.signed(), "{body}"));
        time = Location.of(spec.time());
        bodyHash = Location.of(spec.bodyHash());
        forbidden = Location.of(spec.forbid());
        KeyUrl keys = spec.keyUrl();
        keyUrl = keys == null ? null : Location.of(keys.from());
        guard = keys == null || keys.pattern() == null ? null : new UrlGuard(keys.pattern());
        spec.claims()
                .forEach((name, texts) ->
                        claims.put(name, texts.stream().map(SignedText::new).toList()));
        signsUrl = placeholders(spec).contains("url");
    }

    /** The placeholders in the signed text and in the claims. */
    static Set<String> placeholders(Signature spec) {
        Stream<String> texts = spec.algorithm() == Algorithm.Jwt || Signatures.isToken(spec.algorithm())
                ? spec.claims().values().stream().flatMap(List::stream)
                : Stream.of(requireNonNullElse(spec.signed(), "{body}"));
        return texts.flatMap(text -> new SignedText(text).placeholders().stream())
                .collect(Collectors.toSet());
    }

    Signature spec() {
        return spec;
    }

    Location value() {
        return value;
    }

    /** The places that {@link #sign} fills. */
    List<Location> places() {
        return Stream.of(Stream.of(value), Stream.ofNullable(time), signed.requiredPlaces().stream())
                .flatMap(each -> each)
                .toList();
    }

    Optional<UrlGuard> guard() {
        return Optional.ofNullable(guard);
    }

    /** Refuses a request that no key could match: its credentials are missing, malformed or stale. */
    Check read(RequestValues request, Instant now) throws Refusal {
        if (Signatures.isToken(spec.algorithm())) {
            byte[] token = value.required(request, "credentials").getBytes(UTF_8);
            // The time taken depends on the first argument alone.
            return key -> MessageDigest.isEqual(token, key.shared());
        }
        if (spec.algorithm() == Algorithm.Jwt) {
            Jwt jwt = Jwt.read(value, request);
            jwt.checkTime(value, context.tolerance(), now);
            return key -> holdsClaims(jwt, request) && jwt.isSignedBy(key);
        }
        List<byte[]> given = signatures(request);
        String stamp = time == null ? "" : time.required(request, "the time");
        if (time != null) {
            context.tolerance().check(time, stamp, now);
        }
        if (forbidden != null && forbidden.whole(request) != null) {
            throw new Refusal(Reason.WRONG_CREDENTIALS, "The signature does not cover the " + forbidden + ".");
        }
        String hash = bodyHash == null ? null : bodyHash.first(request);
        if (hash != null && !hash.equalsIgnoreCase(sha256(request.request()))) {
            return key -> false;
        }
        return key -> {
            for (String url : urls(request)) {
                if (matches(key, text(signed, request, key.secret(), stamp, url), given)) {
                    return true;
                }
            }
            return false;
        };
    }

    private List<byte[]> signatures(RequestValues request) throws Refusal {
        List<byte[]> given = new ArrayList<>(1);
        for (String part : value.parts(request)) {
            byte[] signature = Signatures.read(encoding, part);
            if (signature != null) {
                given.add(signature);
            }
        }
        if (given.isEmpty()) {
            throw value.whole(request) == null ? value.missing() : value.malformed("the signature in " + encoding);
        }
        return given;
    }

    private boolean matches(Key key, List<byte[]> text, List<byte[]> given) {
        if (key.function() != null) {
            byte[] expected = key.function().of(text);
            for (byte[] signature : given) {
                if (MessageDigest.isEqual(expected, signature)) {
                    return true;
                }
            }
            return false;
        }
        String algorithm = requireNonNull(Signatures.publicKeyAlgorithm(spec.algorithm()));
        return given.stream()
                .limit(MOST_PUBLIC_KEY_CHECKS)
                .anyMatch(signature -> key.publicKeys().withId(null).stream()
                        .anyMatch(one -> Signatures.verifies(algorithm, one, text, signature)));
    }

    private boolean holdsClaims(Jwt jwt, RequestValues request) throws Refusal {
        for (Map.Entry<String, List<SignedText>> claim : claims.entrySet()) {
            if (!jwt.claims(claim.getKey(), allowed(claim.getValue(), request))) {
                throw new Refusal(
                        Reason.WRONG_CREDENTIALS,
                        "The token's claim " + claim.getKey() + " is not what this collector expects.");
            }
        }
        return true;
    }

    private List<String> allowed(List<SignedText> texts, RequestValues request) throws Refusal {
        List<String> allowed = new ArrayList<>();
        for (SignedText text : texts) {
            for (String url : urls(request)) {
                allowed.add(
                        new String(Bytes.concat(text(text, request, "", "", url).toArray(byte[][]::new)), UTF_8));
            }
        }
        return allowed;
    }

    private Iterable<String> urls(RequestValues request) {
        return signsUrl
                ? () -> PublicUrls.of(context.publicUrl(), request.request()).iterator()
                : NO_URL;
    }

    List<byte[]> text(SignedText text, RequestValues request, String secret, String stamp, String url) throws Refusal {
        List<byte[]> parts = text.render(request, name -> switch (name) {
            case "fields" ->
                bodyHash != null && bodyHash.first(request) != null ? NOTHING : FieldText.of(spec.fields(), request);
            case "time" -> stamp.getBytes(UTF_8);
            case "url" -> url.getBytes(UTF_8);
            case "secret" -> secret.getBytes(UTF_8);
            case "id" -> context.id().required(request).getBytes(UTF_8);
            case "ciphertext" -> ciphertext(request).getBytes(UTF_8);
            default ->
                context.params()
                        .getOrDefault(name.substring("param:".length()), "")
                        .getBytes(UTF_8);
        });
        if (spec.sortParts()) {
            parts.sort(UnsignedBytes.lexicographicalComparator());
        }
        return parts;
    }

    private String ciphertext(RequestValues request) throws Refusal {
        String found = Decrypter.ciphertext(context.ciphertext(), request);
        if (found == null) {
            throw context.ciphertext().get(0).missing();
        }
        return found;
    }

    /** The keys to fetch for a request that {@link #read} has let through. */
    KeyRequest keyRequest(RequestValues request) throws Refusal {
        String keyId =
                spec.algorithm() == Algorithm.Jwt ? Jwt.read(value, request).keyId() : null;
        if (keyUrl == null) {
            return new KeyRequest(
                    URI.create(requireNonNull(requireNonNull(spec.keyUrl()).url())), keyId, false);
        }
        URI url = requireNonNull(guard)
                .admit(keyUrl.required(request, "a URL"))
                .orElseThrow(() -> new Refusal(
                        Reason.WRONG_CREDENTIALS, "The " + keyUrl + " names no key on the provider's own hosts."));
        return new KeyRequest(url, keyId, true);
    }

    /** Adds what {@link #read} looks for. A nonce or an id that the request lacks is made up. */
    WebhookRequest sign(WebhookRequest request, Key key, Instant now) throws Refusal {
        if (Signatures.isToken(spec.algorithm())) {
            return value.write(request, new String(key.shared(), UTF_8));
        }
        if (spec.algorithm() == Algorithm.Jwt) {
            Map<String, String> values = new LinkedHashMap<>();
            for (Map.Entry<String, List<SignedText>> claim : claims.entrySet()) {
                values.put(
                        claim.getKey(),
                        allowed(claim.getValue(), new RequestValues(request)).get(0));
            }
            return value.write(
                    request, Jwt.sign(key, values, now, context.tolerance().limit()));
        }
        String stamp = Tolerance.write(requireNonNullElse(spec.timeFormat(), TimeFormat.Seconds), now);
        WebhookRequest filled = withNonces(time == null ? request : time.write(request, stamp));
        if (bodyHash != null && !filled.isForm()) {
            filled = bodyHash.write(filled, sha256(filled));
        }
        var values = new RequestValues(filled);
        List<byte[]> text = text(
                signed, values, key.secret(), stamp, urls(values).iterator().next());
        return value.write(
                filled,
                Signatures.write(encoding, requireNonNull(key.function()).of(text)));
    }

    private WebhookRequest withNonces(WebhookRequest request) throws Refusal {
        List<Location> places = new ArrayList<>(signed.requiredPlaces());
        if (signed.placeholders().contains("id") && context.id().of(new RequestValues(request)) == null) {
            places.addAll(context.id().places());
        }
        WebhookRequest filled = request;
        for (Location place : places) {
            if (place.whole(new RequestValues(filled)) == null) {
                filled = place.write(filled, UUID.randomUUID().toString());
            }
        }
        return filled;
    }

    private static String sha256(WebhookRequest request) {
        return Hashing.sha256().hashBytes(request.body()).toString();
    }
}
