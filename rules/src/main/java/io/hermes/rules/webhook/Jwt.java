package io.hermes.rules.webhook;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.hermes.rules.webhook.Refusal.Reason;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A signed JSON Web Token, as a request shows it. */
record Jwt(SignedJWT token, JWTClaimsSet claims) {
    private static final Duration SKEW = Duration.ofMinutes(1);
    private static final int LONGEST_HMAC_KEY_NEEDED = 64;

    static Jwt read(Location place, RequestValues request) throws Refusal {
        String text = place.required(request, "a signed JWT");
        try {
            SignedJWT token = SignedJWT.parse(text);
            return new Jwt(token, token.getJWTClaimsSet());
        } catch (ParseException | RuntimeException e) {
            throw place.malformed("a signed JWT");
        }
    }

    @Nullable
    String keyId() {
        return token.getHeader().getKeyID();
    }

    /** A token without an end is as old as its {@code iat} says. */
    void checkTime(Location place, Tolerance tolerance, Instant now) throws Refusal {
        Date end = claims.getExpirationTime();
        Date start = claims.getNotBeforeTime();
        if ((end != null && now.isAfter(end.toInstant().plus(SKEW)))
                || (start != null && now.isBefore(start.toInstant().minus(SKEW)))) {
            throw new Refusal(
                    Reason.STALE_TIMESTAMP,
                    "The token in the " + place
                            + " has expired, or is not valid yet. Send a fresh one, or check the sender's clock.");
        }
        if (end == null && claims.getIssueTime() != null) {
            tolerance.check(place, claims.getIssueTime().toInstant().toString(), now);
        }
    }

    boolean claims(String name, List<String> allowed) {
        Object value = claims.getClaim(name);
        List<?> values = value instanceof List<?> several ? several : Collections.singletonList(value);
        return values.stream().anyMatch(one -> one != null && allowed.contains(one.toString()));
    }

    boolean isSignedBy(Key key) {
        return key.isPublic()
                ? key.publicKeys().withId(keyId()).stream().anyMatch(this::verifies)
                : verifies(new SecretKeySpec(padded(key), "HMAC"));
    }

    // The library refuses a key of another kind than the token's algorithm.
    private boolean verifies(java.security.Key key) {
        try {
            return token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key));
        } catch (JOSEException e) {
            return false;
        }
    }

    static String sign(Key key, Map<String, String> claims, Instant now, Duration lifetime) {
        var all = new JWTClaimsSet.Builder().issueTime(Date.from(now)).expirationTime(Date.from(now.plus(lifetime)));
        claims.forEach(all::claim);
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), all.build());
        try {
            token.sign(new MACSigner(padded(key)));
        } catch (JOSEException e) {
            throw new IllegalStateException("cannot sign a JWT", e);
        }
        return token.serialize();
    }

    // The library refuses short secrets, which senders issue. HMAC pads its key with zeros anyway.
    private static byte[] padded(Key key) {
        return Arrays.copyOf(key.shared(), Math.max(key.shared().length, LONGEST_HMAC_KEY_NEEDED));
    }
}
