package io.hermes.rules.webhook;

import io.hermes.crds.SecretRef;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.manifest.MissingSecretException;
import io.hermes.rules.manifest.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads a collector's Secrets, and remembers what is wrong with those that cannot be used. */
final class Keyring {
    private final Secrets secrets;
    private final List<String> values = new ArrayList<>();
    private final Set<String> faults = new LinkedHashSet<>();

    Keyring(Secrets secrets) {
        this.secrets = secrets;
    }

    /** Prepares each key. An {@link IllegalArgumentException} of the preparation completes "the key …". */
    <T> Map<SecretRef, T> read(List<SecretRef> refs, Function<String, T> prepare) {
        Map<SecretRef, T> keys = new LinkedHashMap<>();
        for (SecretRef ref : refs) {
            try {
                String secret = secrets.text(ref);
                values.add(secret);
                Checks.require(!secret.isEmpty(), "is empty");
                keys.put(ref, prepare.apply(secret));
            } catch (MissingSecretException e) {
                faults.add(String.valueOf(e.getMessage()));
            } catch (IllegalArgumentException e) {
                faults.add("the key " + ref + " " + e.getMessage());
            }
        }
        return keys;
    }

    List<String> values() {
        return List.copyOf(values);
    }

    List<String> faults() {
        return List.copyOf(faults);
    }
}
