package io.hermes.runtime.store.sql;

import static io.hermes.runtime.store.sql.PostgresUri.refused;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Decides how the server is verified. libpq checks it whenever it has a root certificate, but the driver only in the
 * {@code verify-} modes.
 *
 * @param authority a CA file that was given beside the URL
 * @param usersRoot {@code ~/.postgresql/root.crt}, if there is one
 */
record PostgresTls(Optional<Path> authority, Optional<Path> usersRoot) {
    private static final Set<String> MAY_BE_PLAIN = Set.of("disable", "allow", "prefer");

    /** Gives the driver's properties with {@code sslmode} and {@code sslrootcert} settled. */
    Map<String, String> applyTo(Map<String, String> given) {
        Map<String, String> properties = new HashMap<>(given);
        String root = given.getOrDefault("sslrootcert", "");
        String mode = given.getOrDefault("sslmode", root.equals("system") ? "verify-full" : "prefer");
        if (authority.isPresent()) {
            if (!root.isEmpty() || mode.equals("disable")) {
                throw refused("has sslrootcert or sslmode=disable, but a CA is given as well. Remove one of them");
            }
            root = authority.get().toString();
            properties.put("sslrootcert", root);
            mode = MAY_BE_PLAIN.contains(mode) ? "verify-full" : mode;
        } else if (root.equals("system")) {
            if (!mode.equals("verify-full") || given.containsKey("sslcert")) {
                throw refused("has sslrootcert=system, which needs sslmode=verify-full and no sslcert");
            }
            properties.remove("sslrootcert");
            properties.put("sslfactory", DefaultJavaSSLFactory.class.getName());
        }
        if ("direct".equals(given.get("sslNegotiation")) && MAY_BE_PLAIN.contains(mode)) {
            throw refused("has sslnegotiation=direct, which needs sslmode=require or a stricter one");
        }
        // Where libpq would answer a certificate that fails by going on in plain text, this does not connect.
        boolean verifies = root.isEmpty() ? mode.equals("require") && usersRoot.isPresent() : !mode.equals("disable");
        properties.put("sslmode", verifies && !mode.equals("verify-full") ? "verify-ca" : mode);
        return properties;
    }
}
