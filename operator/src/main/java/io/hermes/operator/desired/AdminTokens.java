package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.manifest.NamespaceToken;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Secrets with generated tokens: the runtime's own, and one in each attached namespace. */
public final class AdminTokens {
    private AdminTokens() {}

    /** Keeps the tokens that exist, so a token is rotated by removing its key. It also lists those of attached namespaces. */
    public static Secret secret(
            Names names, @Nullable Secret existing, List<NamespaceToken> attached, Supplier<String> newToken) {
        Map<String, String> data = withTokens(existing, newToken);
        data.remove(NamespaceToken.FILE);
        if (!attached.isEmpty()) {
            data.put(
                    NamespaceToken.FILE,
                    encode(attached.stream().map(NamespaceToken::line).sorted().collect(joining())));
        }
        return new SecretBuilder()
                .withMetadata(names.owned(names.admin()))
                .withData(data)
                .build();
    }

    /** The Secret of an attached namespace. It has no owner, since an owner must be in the same namespace. */
    public static Secret attachedSecret(
            Names names, String namespace, @Nullable Secret existing, Supplier<String> newToken) {
        return (existing == null ? new SecretBuilder() : existing.edit())
                .editOrNewMetadata()
                .withName(names.attachedAdmin())
                .withNamespace(namespace)
                .addToLabels("app.kubernetes.io/managed-by", "hermes")
                .addToLabels(Names.TOKENS_LABEL, "true")
                .endMetadata()
                .withData(withTokens(existing, newToken))
                .build();
    }

    /** The tokens in such a Secret. Where it stands says whose they are; nothing in it does. */
    public static List<NamespaceToken> of(Secret attached) {
        return Stream.of(Role.values())
                .filter(role -> !token(attached, role).isEmpty())
                .map(role -> NamespaceToken.of(attached.getMetadata().getNamespace(), role, token(attached, role)))
                .toList();
    }

    public static boolean isComplete(Secret secret) {
        return Stream.of(Role.values()).map(AdminTokens::key).allMatch(secret.getData()::containsKey);
    }

    public static String viewer(Secret secret) {
        return token(secret, Role.Viewer);
    }

    private static Map<String, String> withTokens(@Nullable Secret existing, Supplier<String> newToken) {
        Map<String, String> data = new TreeMap<>(existing == null ? Map.of() : existing.getData());
        for (Role role : Role.values()) {
            data.computeIfAbsent(key(role), absent -> encode(newToken.get()));
        }
        return data;
    }

    private static String token(Secret secret, Role role) {
        return new String(Base64.getDecoder().decode(secret.getData().getOrDefault(key(role), "")), UTF_8).strip();
    }

    private static String key(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
