package io.hermes.rules.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.collector.Hmac;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Param;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.Signature;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.template.Spelling;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that a collector's {@code verify} gives what its sender's description needs, and nothing that would do nothing. */
public final class VerifyChecks {
    private VerifyChecks() {}

    public static void check(Checks verify) {
        int before = verify.problems().size();
        SenderChecks.checkFields(verify.inside("custom"));
        if (verify.problems().size() == before) {
            verify.whole((field, tree) -> read(tree).ifPresent(spec -> check(field, spec, verify)));
        }
    }

    // What fails the schema has been reported, and cannot be judged further.
    private static Optional<Verify> read(JsonNode tree) {
        boolean complete = tree.has("type")
                && tree.has("tolerance")
                && (!tree.path("type").asText().equals("Custom") || isComplete(tree.path("custom")))
                && (!tree.path("type").asText().equals("Hmac")
                        || tree.path("hmac").has("header"));
        try {
            return complete ? Optional.of(Specs.read(tree.toString(), Verify.class)) : Optional.empty();
        } catch (UncheckedIOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static boolean isComplete(JsonNode custom) {
        Checks required = Checks.at("", custom);
        Map.of(
                        "signatures.*", List.of("algorithm", "value"),
                        "params.*", List.of("name"),
                        "handshakes.*.proof", List.of("algorithm", "signed"),
                        "encryption", List.of("cipher", "ciphertext"))
                .forEach((pattern, names) -> required.nodes(
                        pattern, (field, node) -> Checks.require(names.stream().allMatch(node::has), field)));
        return custom.has("signatures") && required.problems().isEmpty() && !hasHole(custom);
    }

    private static boolean hasHole(JsonNode node) {
        return node.isMissingNode() || node.valueStream().anyMatch(VerifyChecks::hasHole);
    }

    private static void check(String field, Verify verify, Checks checks) {
        if (verify.type() == Verify.Type.Hmac && !isWhole(requireNonNull(verify.hmac()))) {
            return;
        }
        Sender sender = Providers.description(verify);
        if (verify.type() == Verify.Type.Custom) {
            SenderChecks.checkWhole(sender, checks.inside("custom"));
        }
        List<Signature> ways = sender.signatures();
        String type = "type " + verify.type();
        checks.attempt(
                field,
                () -> Checks.require(
                        !Providers.changesTolerance(verify)
                                || ways.stream()
                                        .anyMatch(way -> way.time() != null || way.algorithm() == Algorithm.Jwt),
                        "tolerance needs a signed time, and this " + type + " has none; remove it"));
        checks.attempt(
                field,
                () -> Checks.require(
                        verify.publicUrl() == null
                                || ways.stream()
                                        .anyMatch(
                                                way -> Scheme.placeholders(way).contains("url")),
                        "publicUrl is for a sender that signs the URL, and " + type + " does not; remove it"));
        checks.attempt(field, () -> checkKeys(verify, sender, type));
        checks.attempt(field, () -> checkParams(verify, sender, type));
    }

    private static boolean isWhole(Hmac layout) {
        JsonNode tree = Specs.tree(layout);
        return tree.has("algorithm") && tree.has("encoding") && tree.has("timestampSeparator");
    }

    private static void checkKeys(Verify verify, Sender sender, String type) {
        long fetched =
                sender.signatures().stream().filter(way -> way.keyUrl() != null).count();
        // The schema has spoken of other types without keys.
        boolean unjudged =
                verify.type() == Verify.Type.Custom || !verify.params().isEmpty();
        Checks.require(
                fetched > 0
                        || !unjudged
                        || verify.type() == Verify.Type.None
                        || !verify.secretRefs().isEmpty(),
                "list at least one key in secretRefs");
        Checks.require(
                fetched == 0
                        || fetched < sender.signatures().size()
                        || verify.secretRefs().isEmpty(),
                "this " + type + " fetches its keys; remove secretRefs");
        boolean decrypts = sender.encryption() != null && !sender.encryption().useSecret();
        Checks.require(
                decrypts != verify.decryptionKeyRefs().isEmpty(),
                decrypts
                        ? type + " encrypts its bodies; list the key in decryptionKeyRefs"
                        : type + " has no use for decryptionKeyRefs; remove it");
        Checks.require(
                verify.handshakeTokenRefs().isEmpty()
                        || sender.handshakes().stream().anyMatch(one -> one.token() != null),
                type + " has no use for handshakeTokenRefs; remove it");
    }

    private static void checkParams(Verify verify, Sender sender, String type) {
        List<String> known = sender.params().stream().map(Param::name).toList();
        for (String name : verify.params().keySet()) {
            Checks.require(
                    known.contains(name),
                    type + " has no param \"" + name + "\"; "
                            + (known.isEmpty() ? "remove params" : Spelling.suggest(name, known)));
        }
        for (Param param : sender.params()) {
            Checks.require(
                    param.optional()
                            || !verify.params().getOrDefault(param.name(), "").isBlank(),
                    type + " needs params." + param.name()
                            + (param.description() == null ? "" : ": " + param.description()));
        }
    }
}
