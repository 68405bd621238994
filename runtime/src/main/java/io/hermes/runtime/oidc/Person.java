package io.hermes.runtime.oidc;

import com.google.common.base.Splitter;
import io.hermes.crds.runtime.Oidc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Someone for whom the provider vouches. */
public record Person(String name, List<String> groups) {
    /** Reads the claims of a token that has been verified. */
    static Person of(Map<String, Object> claims, Oidc settings) {
        Object groups = claim(claims, settings.groupsClaim());
        return new Person(
                name(claims, settings.nameClaim()).replaceAll("[\\p{Cc}\\p{Cf}]", "?"),
                groups instanceof List<?> several
                        ? several.stream()
                                .filter(String.class::isInstance)
                                .map(String.class::cast)
                                .toList()
                        : groups instanceof String one ? List.of(one) : List.of());
    }

    /** Anyone can enter another's address, so one that the provider calls unverified names nobody. */
    private static String name(Map<String, Object> claims, String nameClaim) {
        boolean unverified = nameClaim.equals("email")
                && String.valueOf(claims.get("email_verified")).equals("false");
        return !unverified && claim(claims, nameClaim) instanceof String name && !name.isBlank()
                ? name
                : String.valueOf(claims.get("sub"));
    }

    /** Some providers name a claim by a URL, so the whole name is tried before its dots count. */
    private static @Nullable Object claim(Map<String, Object> claims, String name) {
        if (claims.containsKey(name)) {
            return claims.get(name);
        }
        Object found = claims;
        for (String step : Splitter.on('.').split(name)) {
            found = found instanceof Map<?, ?> object ? object.get(step) : null;
        }
        return found;
    }
}
