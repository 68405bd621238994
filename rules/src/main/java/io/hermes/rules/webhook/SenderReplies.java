package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.SenderHandshake;
import io.hermes.crds.collector.sender.Signature.Encoding;
import io.hermes.rules.event.Message;
import io.hermes.rules.webhook.Refusal.Reason;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A provider's handshakes and answers. They see the plain body, and headers and query as they were sent. */
final class SenderReplies {
    private static final int LARGEST_UNSIGNED = 16 * 1024;

    private record Greeting(
            SenderHandshake spec,
            String method,
            ReplyRule rule,
            @Nullable Location token) {
        boolean needsSignature() {
            return !spec.unsigned() && token == null;
        }
    }

    private record Answer(ReplyRule rule, @Nullable String encrypt) {}

    private final List<Greeting> handshakes;
    private final List<Answer> answers;
    private final List<byte[]> tokens;
    private final Verifier verifier;
    private final @Nullable Decrypter decrypter;

    SenderReplies(Sender sender, Collection<String> tokens, Verifier verifier, @Nullable Decrypter decrypter) {
        this.tokens = tokens.stream().map(token -> token.getBytes(UTF_8)).toList();
        this.verifier = verifier;
        this.decrypter = decrypter;
        handshakes = sender.handshakes().stream()
                .map(spec -> new Greeting(
                        spec,
                        requireNonNullElse(spec.method(), SenderHandshake.Method.POST)
                                .name(),
                        ReplyRule.compile(spec.ifPresent(), spec.when(), spec.respond()),
                        Location.of(spec.token())))
                .toList();
        answers = sender.answers().stream()
                .map(spec ->
                        new Answer(ReplyRule.compile(spec.ifPresent(), spec.when(), spec.respond()), spec.encrypt()))
                .toList();
    }

    /** Whether a request that was refused, for its method or its credentials, is worth reading as a handshake. */
    boolean mayBeProbe(WebhookRequest request) {
        return request.body().length <= LARGEST_UNSIGNED
                && handshakes.stream()
                        .anyMatch(one -> one.method().equals(request.method())
                                && (!one.needsSignature() || one.method().equals("GET")));
    }

    Optional<Reply> handshake(WebhookRequest request, Message message, boolean signed, Instant now) throws Refusal {
        if (handshakes.isEmpty()) {
            return Optional.empty();
        }
        var values = new RequestValues(request, message.body());
        for (Greeting one : handshakes) {
            if (one.method().equals(request.method())
                    && (signed || !one.needsSignature())
                    && (one.token() == null || holdsToken(one.token().first(values), signed))
                    && one.rule().applies(values, message)) {
                Map<String, Object> steps = new HashMap<>(encrypted(one.spec().encrypt(), request, now));
                if (one.spec().proof() != null) {
                    steps.put("proof", proof(one.spec().proof(), values, now));
                }
                Reply reply = one.rule().render(values, message, steps);
                Location visit = Location.of(one.spec().visit());
                return Optional.of(visit == null ? reply : reply.after(admitted(visit, values)));
            }
        }
        return Optional.empty();
    }

    /** Says what is wrong with the credentials of a request that looks like a handshake. It decrypts nothing. */
    void checkCredentials(WebhookRequest request, Instant now) throws Refusal {
        var values = new RequestValues(request);
        for (Greeting one : handshakes) {
            Location mark = one.rule().ifPresent();
            if (!one.method().equals(request.method()) || (mark != null && mark.first(values) == null)) {
                continue;
            }
            if (one.token() != null ? tokens.isEmpty() : one.needsSignature() && !verifier.hasKey()) {
                throw new Refusal(
                        Reason.SECRET_UNAVAILABLE,
                        "This handshake needs a usable key in verify."
                                + (one.token() != null ? "handshakeTokenRefs." : "secretRefs."));
            }
            if (one.token() != null && !holdsToken(one.token().required(values, "the token"), false)) {
                throw new Refusal(
                        Reason.WRONG_CREDENTIALS, "The " + one.token() + " is none of verify.handshakeTokenRefs.");
            }
            if (one.needsSignature()) {
                var unused = verifier.verify(request, now, PublicKeys.NONE);
            }
        }
    }

    // Only a preview counts as signed without having keys, and it takes any token.
    private boolean holdsToken(@Nullable String given, boolean signed) {
        return given != null
                && ((signed && !verifier.hasKey())
                        || tokens.stream().anyMatch(token -> MessageDigest.isEqual(given.getBytes(UTF_8), token)));
    }

    private URI admitted(Location place, RequestValues values) throws Refusal {
        String url = place.required(values, "a URL");
        return verifier.schemes().stream()
                .flatMap(scheme -> scheme.guard().flatMap(guard -> guard.admitOnItsHost(url)).stream())
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(Reason.BAD_REQUEST, "The " + place + " is not on the provider's own hosts."));
    }

    // A preview has no keys, and shows no proof.
    private String proof(SenderHandshake.Proof proof, RequestValues values, Instant now) throws Refusal {
        Verifier.Match signer = keyOf(values.request(), now).orElse(null);
        if (signer == null) {
            return "";
        }
        List<byte[]> text = signer.scheme()
                .text(new SignedText(proof.signed()), values, signer.key().secret(), "", "");
        return Signatures.write(
                requireNonNullElse(proof.encoding(), Encoding.Hex),
                Signatures.function(proof.algorithm(), signer.key().shared()).of(text));
    }

    /** While keys rotate, the sender knows only the one that it signed with. */
    private Optional<Verifier.Match> keyOf(WebhookRequest request, Instant now) {
        try {
            return verifier.verify(request, now, PublicKeys.NONE).flatMap(match -> verifier.signer(match.ref()));
        } catch (Refusal unsigned) {
            return verifier.signer(null);
        }
    }

    Optional<Reply> answer(WebhookRequest request, Message message, Instant now) throws Refusal {
        for (Answer one : answers) {
            var values = new RequestValues(request, message.body());
            if (one.rule().applies(values, message)) {
                return Optional.of(one.rule().render(values, message, encrypted(one.encrypt(), request, now)));
            }
        }
        return Optional.empty();
    }

    private Set<String> namesInAnswers() {
        return Stream.concat(
                        verifier.schemes().stream().flatMap(scheme -> scheme.places().stream()),
                        requireNonNull(decrypter).places().stream())
                .map(Location::name)
                .collect(Collectors.toSet());
    }

    private Map<String, Object> encrypted(@Nullable String text, WebhookRequest request, Instant now) throws Refusal {
        if (text == null) {
            return Map.of();
        }
        Verifier.Match signer = keyOf(request, now).orElse(null);
        if (signer == null) {
            // A preview has no keys, so every lookup gives an empty text.
            Map<String, String> blank = Maps.asMap(namesInAnswers(), name -> "");
            return Map.of("encrypted", Map.of("query", blank, "payload", blank));
        }
        var plain = new WebhookRequest("POST", request.path(), "", Map.of(), text.getBytes(UTF_8));
        var sealed = new RequestValues(
                signer.scheme().sign(requireNonNull(decrypter).encrypt(plain, request), signer.key(), now));
        return Map.of("encrypted", Map.of("query", sealed.query(), "payload", requireNonNull(sealed.payload())));
    }
}
