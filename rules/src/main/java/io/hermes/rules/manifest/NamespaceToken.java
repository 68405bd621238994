package io.hermes.rules.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.hermes.crds.runtime.Admin.Role;
import java.util.Optional;

/**
 * An admin token of an attached namespace, as the operator tells a runtime of it. Only its digest leaves the namespace.
 *
 * @param digest the token's SHA-256, in hex
 */
public record NamespaceToken(String namespace, Role role, String digest) {
    /** The file in the folder of {@code --admin-tokens} that lists them, one on each line. */
    public static final String FILE = "namespaces";

    public static NamespaceToken of(String namespace, Role role, String token) {
        return new NamespaceToken(namespace, role, digest(token));
    }

    /** Finds whose token was presented, in the text of that file. */
    public static Optional<NamespaceToken> find(String file, String presented) {
        String digest = digest(presented);
        return file.lines()
                .filter(line -> line.endsWith(" " + digest))
                .map(line -> Splitter.on(' ').splitToList(line))
                .map(words -> new NamespaceToken(words.get(0), Role.valueOf(words.get(1)), digest))
                .findFirst();
    }

    public String line() {
        return namespace + " " + role + " " + digest + "\n";
    }

    private static String digest(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }
}
