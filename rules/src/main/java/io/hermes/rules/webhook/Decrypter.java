package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import io.hermes.crds.collector.sender.Encryption;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.rules.event.Body;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a request with an encrypted body into the plain one, and back for {@code hermes send}. */
final class Decrypter {
    private static final int NONCE_LENGTH = 12;

    private final Encryption spec;
    private final List<Location> ciphertext;
    private final @Nullable Location nonce;
    private final @Nullable Location associatedData;
    private final @Nullable Location into;
    private final byte[] receiver;
    private final List<Ciphers> keys;

    private record Opened(Ciphers key, byte[] plain) {}

    Decrypter(Encryption spec, Map<String, String> params, List<Ciphers> keys) {
        this.spec = spec;
        this.keys = keys;
        ciphertext = spec.ciphertext().stream().map(Location::new).toList();
        nonce = Location.of(spec.nonce());
        associatedData = Location.of(spec.associatedData());
        into = spec.into() == null ? null : Location.field(spec.into());
        receiver = params.getOrDefault(requireNonNullElse(spec.receiverParam(), ""), "")
                .getBytes(UTF_8);
    }

    List<Location> places() {
        return ciphertext;
    }

    boolean hasKey() {
        return !keys.isEmpty();
    }

    static @Nullable String ciphertext(List<Location> places, RequestValues request) throws Refusal {
        for (Location place : places) {
            String found = place.first(request);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** A request without ciphertext stays as it is, so a sample for {@code explain} can be plain. */
    WebhookRequest decrypt(WebhookRequest request) throws Refusal {
        Opened opened = open(request);
        if (opened == null) {
            return request;
        }
        return into == null
                ? RequestEdits.withBody(request, opened.plain(), contentType(opened.plain()))
                : RequestEdits.withField(
                        request, into.path(), Body.of(opened.plain(), Body.JSON).payload());
    }

    private @Nullable Opened open(WebhookRequest request) throws Refusal {
        var values = new RequestValues(request);
        String text = ciphertext(ciphertext, values);
        if (text == null) {
            return null;
        }
        byte[] bytes = Signatures.read(Encoding.Base64, text.replaceAll("\\s", ""));
        for (Ciphers key : keys) {
            byte[] plain = bytes == null ? null : key.decrypt(bytes, extras(values));
            // Under a wrong key, CBC's padding fits once in 256 times.
            if (plain != null && (spec.cipher() != Encryption.Cipher.AesCbc || Utf8.isWellFormed(plain))) {
                return new Opened(key, plain);
            }
        }
        // The signature was good, so the fault is the collector's, and the sender should try again.
        throw new Refusal(
                Reason.SECRET_UNAVAILABLE,
                "No key of this collector decrypts the body. Check verify."
                        + (spec.useSecret() ? "secretRefs" : "decryptionKeyRefs")
                        + (spec.receiverParam() == null ? "." : " and verify.params." + spec.receiverParam() + "."));
    }

    /** Encrypts with the key that opens the other request, or else with the first. */
    WebhookRequest encrypt(WebhookRequest request, @Nullable WebhookRequest inAnswerTo) throws Refusal {
        Opened opened = inAnswerTo == null ? null : open(inAnswerTo);
        byte[] plain = into == null
                ? request.body()
                : requireNonNullElse(into.whole(new RequestValues(request)), "{}")
                        .getBytes(UTF_8);
        WebhookRequest sealed = into == null
                ? RequestEdits.withBody(request, "{}".getBytes(UTF_8), Body.JSON)
                : RequestEdits.withField(request, into.path(), Map.of());
        if (nonce != null) {
            sealed = nonce.write(
                    sealed,
                    Signatures.write(Encoding.Base64Url, Ciphers.random()).substring(0, NONCE_LENGTH));
        }
        byte[] bytes = (opened == null ? keys.get(0) : opened.key()).encrypt(plain, extras(new RequestValues(sealed)));
        return ciphertext.get(0).write(sealed, Signatures.write(Encoding.Base64, bytes));
    }

    private Ciphers.Extras extras(RequestValues request) throws Refusal {
        return new Ciphers.Extras(bytes(nonce, request), bytes(associatedData, request), receiver);
    }

    private static byte[] bytes(@Nullable Location place, RequestValues request) throws Refusal {
        return requireNonNullElse(place == null ? null : place.first(request), "")
                .getBytes(UTF_8);
    }

    private static String contentType(byte[] plain) {
        String start = new String(plain, 0, Math.min(plain.length, 64), ISO_8859_1).stripLeading();
        if (start.startsWith("{") || start.startsWith("[")) {
            return Body.JSON;
        }
        return start.startsWith("<") ? "application/xml" : Body.TEXT;
    }
}
