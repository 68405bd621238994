package io.hermes.runtime.oidc;

import static io.hermes.runtime.oidc.OidcException.quoted;
import static io.hermes.runtime.oidc.OidcException.refused;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import io.hermes.crds.runtime.Oidc;
import java.text.ParseException;
import java.time.Clock;
import java.util.Collections;
import java.util.Date;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Accepts a token that the provider has signed for this client and that is valid now, or says why not. */
record TokenVerifier(Oidc settings, Discovery discovery, Clock clock) {
    static final int CLOCK_SKEW_SECONDS = 30;

    private static final Set<JWSAlgorithm> ALGORITHMS = Stream.concat(
                    JWSAlgorithm.Family.RSA.stream(),
                    Stream.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512))
            .collect(Collectors.toUnmodifiableSet());

    /** ID tokens and access tokens. A provider signs other kinds with the same key, such as logout tokens. */
    private static final DefaultJOSEObjectTypeVerifier<SecurityContext> TYPES = new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null);

    /** The signature comes last, so that a token which would be refused anyway costs the provider nothing. */
    JWTClaimsSet verify(String token) {
        SignedJWT jwt = signed(parse(token));
        JWTClaimsSet claims;
        try {
            claims = jwt.getJWTClaimsSet();
        } catch (ParseException e) {
            throw refused("the token's claims cannot be read: " + quoted(e.getMessage()));
        }
        checkClaims(claims);
        if (!isSignedBy(discovery.known().keys(), jwt)
                && !isSignedBy(discovery.fresh().keys(), jwt)) {
            throw refused("the token is not signed by any key that " + settings.issuer() + " publishes; its key id is "
                    + quoted(jwt.getHeader().getKeyID()));
        }
        return claims;
    }

    /** The parser throws unchecked exceptions too, as for a header that is null. */
    static JWT parse(String token) {
        try {
            return JWTParser.parse(token);
        } catch (ParseException | RuntimeException e) {
            throw refused("the token is neither a known admin token nor a JWT; send the provider's ID token");
        }
    }

    private static SignedJWT signed(JWT token) {
        if (!(token instanceof SignedJWT jwt)
                || !ALGORITHMS.contains(jwt.getHeader().getAlgorithm())) {
            throw refused("the token's alg is " + quoted(token.getHeader().getAlgorithm())
                    + "; it must be signed with RSA or ECDSA, such as RS256, and not be encrypted");
        }
        try {
            TYPES.verify(jwt.getHeader().getType(), null);
        } catch (BadJOSEException e) {
            throw refused("the token's typ is " + quoted(jwt.getHeader().getType()) + "; send an ID or access token");
        }
        return jwt;
    }

    private void checkClaims(JWTClaimsSet claims) {
        var verifier =
                new DefaultJWTClaimsVerifier<SecurityContext>(
                        Collections.singleton(settings.clientId()),
                        new JWTClaimsSet.Builder().issuer(settings.issuer()).build(),
                        Set.of("sub", "exp"),
                        Set.of("events")) {
                    @Override
                    protected Date currentTime() {
                        return Date.from(clock.instant());
                    }
                };
        verifier.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        try {
            verifier.verify(claims, null);
        } catch (BadJWTException e) {
            throw refused(explain(claims, e));
        }
        // To the library, a claim that is null is there.
        if (claims.getExpirationTime() == null || claims.getSubject() == null) {
            throw refused("the token must have an exp and a sub");
        }
    }

    private String explain(JWTClaimsSet claims, BadJWTException refusal) {
        if (!settings.issuer().equals(claims.getIssuer())) {
            return "the token's issuer is " + quoted(claims.getIssuer()) + "; this runtime trusts "
                    + quoted(settings.issuer());
        } else if (!claims.getAudience().contains(settings.clientId())) {
            return "the token's audience is " + quoted(String.join(", ", claims.getAudience())) + "; it must hold "
                    + quoted(settings.clientId());
        } else if (refusal instanceof ExpiredJWTException) {
            return "the token expired at " + claims.getExpirationTime().toInstant() + "; sign in again";
        }
        return "the token is not valid: " + refusal.getMessage();
    }

    private static boolean isSignedBy(JWKSet keys, SignedJWT jwt) {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSTypeVerifier(TYPES);
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(ALGORITHMS, new ImmutableJWKSet<>(keys)));
        processor.setJWTClaimsSetVerifier(null);
        try {
            processor.process(jwt, null);
            return true;
        } catch (BadJOSEException | JOSEException e) {
            return false;
        }
    }
}
