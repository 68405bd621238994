package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Encryption;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.Refusal.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sender's description, compiled with one collector's keys and params. Safe for many threads. */
final class Provider {
    private final Sender sender;
    private final EventName id;
    private final EventName type;
    private final Verifier verifier;
    private final @Nullable Decrypter decrypter;
    private final SenderReplies replies;
    private final List<Location> credentialsInBody;
    private final List<String> unusableKeys;
    private final Credentials credentials;

    Provider(Verify verify, Secrets secrets, boolean redacts) {
        var keyring = new Keyring(secrets);
        sender = Providers.description(verify);
        HashFunction bodyHash = redacts ? secretHash(verify, secrets) : Hashing.sha256();
        id = new EventName(sender.id(), bodyHash);
        type = new EventName(sender.type(), bodyHash);
        Encryption encryption = sender.encryption();
        List<Location> ciphertext = encryption == null
                ? List.of()
                : encryption.ciphertext().stream().map(Location::new).toList();
        var context = new Scheme.Context(
                Providers.tolerance(verify, sender),
                verify.publicUrl(),
                verify.params(),
                new EventName(sender.id()),
                ciphertext);
        verifier = new Verifier(verify, sender, context, keyring);
        decrypter = encryption == null ? null : decrypter(encryption, verify, keyring);
        replies = new SenderReplies(
                sender,
                keyring.read(verify.handshakeTokenRefs(), token -> token).values(),
                verifier,
                decrypter);
        credentialsInBody = verifier.schemes().stream()
                .filter(scheme -> scheme.value().isInBody()
                        && Collections.disjoint(
                                Scheme.placeholders(scheme.spec()), Set.of("body", "fields", "ciphertext")))
                .map(scheme ->
                        Location.field(requireNonNull(scheme.spec().value().field())))
                .toList();
        unusableKeys = keyring.faults();
        credentials = new Credentials(sender, keyring.values());
    }

    /** With a plain hash in its id, whoever sees the rest of an event could try values for a hidden field. */
    private static HashFunction secretHash(Verify verify, Secrets secrets) {
        // The key is derived, or the id could be the sender's own signature.
        return new Keyring(secrets)
                        .read(verify.secretRefs(), secret -> Hashing.sha256().hashString("body_hash:" + secret, UTF_8))
                        .values()
                        .stream()
                        .findFirst()
                        .map(key -> Hashing.hmacSha256(key.asBytes()))
                        .orElse(Hashing.sha256());
    }

    private static Decrypter decrypter(Encryption spec, Verify verify, Keyring keyring) {
        List<SecretRef> refs = spec.useSecret() ? verify.secretRefs() : verify.decryptionKeyRefs();
        return new Decrypter(
                spec,
                verify.params(),
                List.copyOf(keyring.read(refs, key -> new Ciphers(spec.cipher(), key))
                        .values()));
    }

    Credentials credentials() {
        return credentials;
    }

    List<String> unusableKeys() {
        return unusableKeys;
    }

    boolean canVerify() {
        return verifier.hasKey() && (decrypter == null || decrypter.hasKey());
    }

    boolean sendsBatches() {
        return sender.batches();
    }

    boolean usesPublicKeys() {
        return verifier.usesPublicKeys();
    }

    /** Most senders send no CloudEvents, so unsigned headers must not rename what they did sign. */
    boolean sendsCloudEvents() {
        return sender.cloudEvents();
    }

    Optional<KeyRequest> keyRequest(WebhookRequest request, Instant now) throws Refusal {
        return verifier.keyRequest(retyped(request), now);
    }

    Optional<SecretRef> verify(WebhookRequest request, Instant now, PublicKeys fetched) throws Refusal {
        return verifier.verify(retyped(request), now, fetched).map(Verifier.Match::ref);
    }

    WebhookRequest sign(WebhookRequest request, Instant now) {
        if (verifier.schemes().isEmpty()) {
            return request;
        }
        if (!canVerify()) {
            throw new IllegalStateException("cannot sign: " + String.join("; ", unusableKeys));
        }
        Verifier.Match signer = verifier.signer(null)
                .orElseThrow(() ->
                        new IllegalStateException("the collector's key is public: only the sender can sign for it"));
        try {
            WebhookRequest typed = retyped(request);
            return verifier.sign(decrypter == null ? typed : decrypter.encrypt(typed, null), signer, now);
        } catch (Refusal e) {
            throw new IllegalArgumentException("cannot sign: " + e.getMessage(), e);
        }
    }

    /** The request as it is to be decoded: rightly typed, decrypted, and without a credential in its body. */
    WebhookRequest open(WebhookRequest request) throws Refusal {
        WebhookRequest opened = retyped(request);
        if (sender.contentType() != null) {
            opened = opened.withHeader(
                    "content-type",
                    requireNonNull(BodyFormat.typeWithOwnCharset(Body.of(opened.body(), sender.contentType()))));
        }
        for (Location place : credentialsInBody) {
            opened = blanked(opened, place);
        }
        return decrypter == null ? opened : decrypter.decrypt(opened);
    }

    // A signature that does not cover the body would let a reader of the event send other bodies.
    private static WebhookRequest blanked(WebhookRequest request, Location place) throws Refusal {
        try {
            return place.whole(new RequestValues(request)) == null ? request : place.write(request, "");
        } catch (IllegalArgumentException neitherJsonNorForm) {
            throw new Refusal(Reason.BAD_REQUEST, "A body that holds a credential must be JSON or a form.");
        }
    }

    private WebhookRequest retyped(WebhookRequest request) {
        return sender.contentType() == null ? request : request.withHeader("content-type", sender.contentType());
    }

    /** Names the message, or each of a batch. */
    List<Message> identify(WebhookRequest request, Message message) throws Refusal {
        if (!(sender.batches() && message.body().payload() instanceof List<?> elements)) {
            return List.of(named(request, message));
        }
        List<Message> messages = new ArrayList<>();
        for (Object element : elements) {
            messages.add(named(request, message.withBody(Body.json(element))));
        }
        return messages;
    }

    private Message named(WebhookRequest request, Message message) throws Refusal {
        if (sender.id().isEmpty() && sender.type().isEmpty()) {
            return message;
        }
        var values = new RequestValues(request, message.body());
        return message.withId(id.of(values)).withType(type.of(values));
    }

    /** The answer to a check of the URL, which may lack credentials or come by another method than events. */
    Optional<Reply> probe(WebhookRequest request, Instant now) {
        if (request.method().equals("OPTIONS") && sendsCloudEvents()) {
            return Optional.ofNullable(request.header("webhook-request-origin"))
                    .map(origin -> new Reply(
                            Map.of("WebHook-Allowed-Origin", origin, "WebHook-Allowed-Rate", "*", "Allow", "POST"),
                            ""));
        }
        if (!replies.mayBeProbe(request)) {
            return Optional.empty();
        }
        try {
            WebhookRequest plain = open(request);
            Message message = named(plain, Message.of(Body.of(plain.body(), plain.header("content-type"))));
            return replies.handshake(request, message, isSigned(request, now), now);
        } catch (Refusal e) {
            // A stranger must not learn whether a ciphertext decrypts.
            return Optional.empty();
        }
    }

    /** Why a GET is no {@link #probe}, if it was meant as one. */
    Optional<Refusal> failedProbe(WebhookRequest request, Instant now) {
        try {
            replies.checkCredentials(retyped(request), now);
            // Whoever has come this far may learn that the collector's key does not decrypt.
            if (decrypter != null && replies.mayBeProbe(request) && isSigned(request, now)) {
                var unused = open(request);
            }
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal);
        }
    }

    private boolean isSigned(WebhookRequest request, Instant now) {
        try {
            var unused = verify(request, now, PublicKeys.NONE);
            return true;
        } catch (Refusal e) {
            return false;
        }
    }

    /** The answer to a verified request that is a handshake and no event. */
    Optional<Reply> handshake(WebhookRequest request, Message message, Instant now) throws Refusal {
        return replies.handshake(request, message, true, now);
    }

    /** The answer for a sender that needs one of its own, or that would act on a receipt. */
    Optional<Reply> acknowledgement(WebhookRequest request, Message message, Instant now) throws Refusal {
        return replies.answer(request, message, now);
    }
}
