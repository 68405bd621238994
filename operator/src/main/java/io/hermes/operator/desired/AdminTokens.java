package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Secrets with generated tokens: the runtime's own, and one in each attached namespace. */
public final class AdminTokens {
    private static final String VIEWER = "viewer";
    private static final List<String> ROLES = List.of("operator", VIEWER);

    /** A team can write its own Secret, and must neither weaken its tokens nor fill the runtime's Secret with them. */
    private static final Pattern FIT_FOR_A_TEAM = Pattern.compile("\\p{Graph}{32,128}");

    private AdminTokens() {}

    /**
     * Keeps the tokens that exist, so a token is rotated by removing its key. Those of attached namespaces are copied to
     * {@code NAMESPACE.ROLE}, by where their Secret stands and by nothing that it says.
     */
    public static Secret secret(
            Names names, @Nullable Secret existing, List<Secret> attached, Supplier<String> newToken) {
        Map<String, String> data = new TreeMap<>(existing == null ? Map.of() : existing.getData());
        data.keySet().removeIf(key -> ROLES.stream().anyMatch(role -> key.endsWith("." + role)));
        ROLES.forEach(role -> data.computeIfAbsent(role, absent -> encode(newToken.get())));
        // A copy of one of these would make the runtime take its holders for the team.
        List<String> own = ROLES.stream().map(role -> token(data, role)).toList();
        for (Secret secret : attached) {
            for (String role : ROLES) {
                String token = token(secret.getData(), role);
                if (isFit(secret, role) && !own.contains(token)) {
                    data.put(secret.getMetadata().getNamespace() + "." + role, encode(token));
                }
            }
        }
        return new SecretBuilder()
                .withMetadata(names.owned(names.admin()))
                .withData(data)
                .build();
    }

    /** The Secret of an attached namespace. It has no owner, since an owner must be in the same namespace. */
    public static Secret attachedSecret(
            Names names, String namespace, @Nullable Secret existing, Supplier<String> newToken) {
        SecretBuilder secret = (existing == null ? new SecretBuilder() : existing.edit())
                .editOrNewMetadata()
                .withName(names.attachedAdmin())
                .withNamespace(namespace)
                .addToLabels("app.kubernetes.io/managed-by", "hermes")
                .addToLabels(Names.TOKENS_LABEL, "true")
                .endMetadata();
        ROLES.stream()
                .filter(role -> existing == null || !isFit(existing, role))
                .forEach(role -> secret.addToData(role, encode(newToken.get())));
        return secret.build();
    }

    /** Tells whether such a Secret has all its tokens. */
    public static boolean isComplete(Secret attached) {
        return ROLES.stream().allMatch(role -> isFit(attached, role));
    }

    public static String viewer(Secret secret) {
        return token(secret.getData(), VIEWER);
    }

    private static boolean isFit(Secret attached, String role) {
        return FIT_FOR_A_TEAM.matcher(token(attached.getData(), role)).matches();
    }

    private static String token(Map<String, String> data, String role) {
        return new String(Base64.getDecoder().decode(data.getOrDefault(role, "")), UTF_8).strip();
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
