package io.hermes.runtime.oidc;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/** Why a token or a sign-in was not accepted. The message is for the person who tried. */
public final class OidcException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean providerAway;

    private OidcException(String message, boolean providerAway) {
        super(message, null, false, false);
        this.providerAway = providerAway;
    }

    static OidcException refused(String why) {
        return new OidcException(why, false);
    }

    static OidcException away(String why) {
        return new OidcException(why, true);
    }

    /** Whether nothing could be judged, so that the same request may work later. */
    public boolean providerAway() {
        return providerAway;
    }

    /** A value that came from outside, as a message shows it. */
    static String quoted(@Nullable Object value) {
        return value == null ? "missing" : '"' + Ascii.truncate(value.toString(), 200, "...") + '"';
    }
}
