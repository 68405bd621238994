package io.hermes.rules.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.collector.sender.Encryption;
import io.hermes.crds.collector.sender.Place;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.SenderHandshake;
import io.hermes.crds.collector.sender.Signature;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the mistakes in a sender's description that the schema cannot see. */
final class SenderChecks {
    private static final Set<String> ONLY_FOR_TEXT =
            Set.of("signed", "encoding", "time", "timeFormat", "fields", "sortParts", "bodyHash", "forbid");
    private static final List<String> PLACES = List.of(
            "signatures.*.value",
            "signatures.*.time",
            "signatures.*.bodyHash",
            "signatures.*.forbid",
            "signatures.*.keyUrl.from",
            "params.*.equals",
            "handshakes.*.ifPresent",
            "handshakes.*.token",
            "handshakes.*.visit",
            "answers.*.ifPresent",
            "encryption.ciphertext.*",
            "encryption.nonce",
            "encryption.associatedData");

    private final Sender sender;
    private final Checks checks;

    private SenderChecks(Sender sender, Checks checks) {
        this.sender = sender;
        this.checks = checks;
    }

    /** Checks what can be judged field by field. */
    static void checkFields(Checks custom) {
        PLACES.forEach(pattern -> custom.nodes(pattern, (field, place) -> checkPlace(place)));
        custom.texts(SignedText::new, "signatures.*.signed", "signatures.*.claims.*.*", "handshakes.*.proof.signed")
                .texts(template -> new EventName(List.of(template)), "id.*", "type.*")
                .texts(Expression::compile, "handshakes.*.when", "answers.*.when")
                .texts(UrlGuard::check, "signatures.*.keyUrl.pattern")
                .texts(
                        url -> Checks.require(UrlGuard.parse(url).isPresent(), "\"" + url + "\" is no https:// URL"),
                        "signatures.*.keyUrl.url")
                .nodes(
                        "signatures.*.keyUrl",
                        (field, url) -> Checks.require(
                                url.has("url") != url.has("from") && url.has("from") == url.has("pattern"),
                                "set url, or else both from and pattern"));
        for (String pattern : List.of("handshakes.*.respond", "answers.*.respond")) {
            custom.nodes(pattern, (field, respond) -> {
                Checks inner = Checks.at(field, respond);
                ReplyTemplate.check(inner, true);
                custom.problems().addAll(inner.problems());
            });
        }
    }

    private static void checkPlace(JsonNode place) {
        Checks.require(
                Stream.of("header", "query", "field").filter(place::has).count() == 1,
                "set exactly one of header, query or field");
        Checks.require(!place.has("part") || place.has("separator"), "part needs a separator");
    }

    /** Checks how the fields fit together, once each is right. */
    static void checkWhole(Sender sender, Checks custom) {
        custom.whole(new SenderChecks(sender, custom)::checkAll);
    }

    private void checkAll(String root, JsonNode tree) {
        for (int i = 0; i < sender.signatures().size(); i++) {
            Signature signature = sender.signatures().get(i);
            JsonNode written = tree.path("signatures").path(i);
            checks.attempt(root + ".signatures[" + i + "]", () -> check(signature, written));
        }
        for (int i = 0; i < sender.handshakes().size(); i++) {
            SenderHandshake handshake = sender.handshakes().get(i);
            checks.attempt(root + ".handshakes[" + i + "]", () -> check(handshake));
        }
        Encryption encryption = sender.encryption();
        checks.attempt(
                root + ".answers",
                () -> Checks.require(
                        encryption != null || sender.answers().stream().allMatch(answer -> answer.encrypt() == null),
                        "encrypt needs the description's encryption"));
        if (encryption != null) {
            checks.attempt(root + ".encryption", () -> check(encryption));
        }
    }

    private void check(Signature signature, JsonNode written) {
        Algorithm algorithm = signature.algorithm();
        Set<String> used = Scheme.placeholders(signature);
        checkSupplied(used);
        Checks.require(
                algorithm == Algorithm.Jwt || signature.claims().isEmpty(), "claims are only for the algorithm Jwt");
        Checks.require(
                signature.keyUrl() == null || !Signatures.isShared(algorithm),
                "keyUrl gives public keys, and " + algorithm + " needs a shared one");
        if (algorithm == Algorithm.Jwt || Signatures.isToken(algorithm)) {
            written.forEachEntry((name, value) -> Checks.require(
                    !ONLY_FOR_TEXT.contains(name) || value.asText().equals("false"),
                    algorithm + " signs no text; remove " + name));
            Checks.require(
                    signature.keyUrl() == null || !signature.claims().isEmpty(),
                    "anyone may get a token from a public issuer; require claims such as iss and aud");
            return;
        }
        Checks.require(!used.isEmpty(), "signed has no placeholder, so every request has one signature; add {body}");
        Checks.require(
                !Signatures.isPlainHash(algorithm) || used.contains("secret"),
                "anyone can compute " + algorithm + "; put {secret} into signed, or use Hmac" + algorithm);
        Checks.require(signature.time() != null || !used.contains("time"), "{time} needs time, which says where it is");
        Checks.require(
                signature.time() == null || used.contains("time") || covers(used, signature.time()),
                "a time that is not signed can be changed; put {time} into signed");
        Checks.require(signature.fields() == null || used.contains("fields"), "fields needs {fields} in signed");
        Checks.require(
                signature.bodyHash() == null || covers(used, signature.bodyHash()),
                "bodyHash must be in the signed text");
        Checks.require(
                signature.value().field() == null || !used.contains("body"),
                "a signature in the body cannot sign {body}; sign {fields} or {field:NAME}");
    }

    private static boolean covers(Set<String> used, Place place) {
        Set<String> covering = place.field() != null
                ? Set.of("body", "fields", "field:" + place.field())
                : place.query() != null
                        ? Set.of("url", "query", "fields", "query:" + place.query())
                        : Set.of("header:" + place.header());
        return used.stream().anyMatch(name -> covering.stream().anyMatch(name::equalsIgnoreCase));
    }

    private void checkSupplied(Set<String> used) {
        Checks.require(!used.contains("id") || !sender.id().isEmpty(), "{id} needs the description's id");
        Checks.require(
                !used.contains("ciphertext") || sender.encryption() != null,
                "{ciphertext} needs the description's encryption");
        used.stream()
                .filter(name -> name.startsWith("param:"))
                .forEach(name -> checkDeclared(name.substring("param:".length())));
    }

    private void checkDeclared(String param) {
        Checks.require(
                sender.params().stream().anyMatch(declared -> declared.name().equals(param)),
                "there is no param \"" + param + "\"; add {name: " + param + "} to params");
    }

    private void check(SenderHandshake handshake) {
        Checks.require(
                handshake.ifPresent() != null
                        || handshake.when() != null
                        || handshake.token() != null
                        || handshake.method() == SenderHandshake.Method.GET,
                "every event would count as this handshake; set ifPresent or when");
        Checks.require(
                handshake.encrypt() == null || (sender.encryption() != null && !handshake.unsigned()),
                "encrypt needs the description's encryption, and a signed handshake");
        SenderHandshake.Proof proof = handshake.proof();
        if (proof != null) {
            var unused = Signatures.function(proof.algorithm(), new byte[1]);
            checkSupplied(new SignedText(proof.signed()).placeholders());
            Checks.require(
                    !handshake.unsigned() || handshake.when() != null,
                    "an unsigned proof signs any text for anyone; add a when that no event's body would pass");
        }
        Checks.require(
                handshake.visit() == null
                        || (!handshake.unsigned()
                                && handshake.token() == null
                                && handshake.method() != SenderHandshake.Method.GET
                                && sender.signatures().stream()
                                        .anyMatch(one -> one.keyUrl() != null
                                                && one.keyUrl().pattern() != null)),
                "visit needs a signed POST, and a keyUrl whose pattern says which hosts may be visited");
    }

    private void check(Encryption encryption) {
        boolean gcm = encryption.cipher() == Encryption.Cipher.AesGcm;
        Checks.require(
                gcm ? encryption.nonce() != null : encryption.nonce() == null && encryption.associatedData() == null,
                "AesGcm needs nonce, and no other cipher takes nonce or associatedData");
        if (encryption.receiverParam() != null) {
            Checks.require(
                    encryption.cipher() == Encryption.Cipher.WeChatFrame, "receiverParam is only for WeChatFrame");
            checkDeclared(encryption.receiverParam());
        }
    }
}
