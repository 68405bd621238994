package io.hermes.rules.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.hermes.crds.SecretRef;
import java.util.Optional;

/** Gives the values of secret references. */
@FunctionalInterface
public interface Secrets {
    Secrets NONE = ref -> Optional.empty();

    Optional<byte[]> find(SecretRef ref);

    /**
     * The value as text, without the line end that editors and {@code echo} add.
     *
     * @throws MissingSecretException if there is none
     */
    default String text(SecretRef ref) {
        byte[] value = find(ref).orElseThrow(() -> new MissingSecretException(ref));
        return CharMatcher.anyOf("\r\n").trimTrailingFrom(new String(value, UTF_8));
    }

    /** The form in which a runtime keeps a reference that is made in this namespace, which is empty for its own. */
    static SecretRef stored(String namespace, SecretRef ref) {
        return new SecretRef(new ResourceName(namespace, ref.name()).toString(), ref.key());
    }

    /** The Secrets of one namespace, by the references that its resources make. No reference leads out of it. */
    default Secrets in(String namespace) {
        return ref -> isPlain(ref.name()) && isPlain(ref.key()) ? find(stored(namespace, ref)) : Optional.empty();
    }

    /** The Secrets of the resource with this stored name. */
    default Secrets of(String resource) {
        return in(ResourceName.namespaceOf(resource));
    }

    // Secrets may come from a folder.
    private static boolean isPlain(String name) {
        return name.indexOf('/') < 0 && !name.equals(".") && !name.equals("..");
    }

    /** Looks here first, then there. */
    default Secrets or(Secrets other) {
        return ref -> find(ref).or(() -> other.find(ref));
    }
}
