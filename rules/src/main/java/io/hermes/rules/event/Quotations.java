package io.hermes.rules.event;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether one body stands whole in another, however each is spaced. */
public final class Quotations {
    private Quotations() {}

    public static HashCode of(Body body) {
        return digest(body.payload());
    }

    /** Its objects and lists. A plain or empty value is too common to tell where it came from. */
    public static Set<HashCode> in(Body body) {
        Set<HashCode> found = new HashSet<>();
        collect(body.payload(), found);
        return found;
    }

    private static void collect(@Nullable Object value, Set<HashCode> found) {
        Collection<?> members =
                value instanceof Map<?, ?> fields ? fields.values() : value instanceof List<?> list ? list : List.of();
        if (!members.isEmpty()) {
            found.add(digest(value));
            members.forEach(member -> collect(member, found));
        }
    }

    private static HashCode digest(@Nullable Object value) {
        return Hashing.sha256().hashBytes(Json.write(value));
    }
}
