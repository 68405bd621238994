package io.hermes.runtime.oidc;

import static io.hermes.runtime.oidc.OidcException.away;
import static io.hermes.runtime.oidc.OidcException.quoted;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.net.URI;
import java.text.ParseException;
import java.util.Objects;
import java.util.stream.Stream;

/** What a provider publishes: its endpoints and its keys. */
record Published(OIDCProviderMetadata metadata, JWKSet keys) {
    static Published fetch(String issuer, ProviderCalls calls) {
        try {
            var metadata = OIDCProviderMetadata.parse(get(
                    calls,
                    URI.create(
                            OIDCProviderMetadata.resolveURL(new Issuer(issuer)).toString())));
            check(issuer, metadata);
            return new Published(metadata, JWKSet.parse(get(calls, metadata.getJWKSetURI())));
        } catch (GeneralException | ParseException e) {
            throw away("what " + issuer + " publishes is not OpenID Connect's discovery document and keys: "
                    + quoted(e.getMessage()));
        }
    }

    private static void check(String issuer, OIDCProviderMetadata metadata) {
        if (!metadata.getIssuer().getValue().equals(issuer)) {
            throw away("admin.oidc.issuer is " + quoted(issuer) + ", but the provider calls itself "
                    + quoted(metadata.getIssuer()) + "; they must be exactly the same");
        }
        Stream.of(
                        metadata.getJWKSetURI(),
                        metadata.getAuthorizationEndpointURI(),
                        metadata.getTokenEndpointURI(),
                        metadata.getRevocationEndpointURI(),
                        metadata.getEndSessionEndpointURI())
                .filter(Objects::nonNull)
                .filter(endpoint -> !"https".equals(endpoint.getScheme())
                        && !URI.create(issuer).getScheme().equals(endpoint.getScheme()))
                .findFirst()
                .ifPresent(endpoint -> {
                    throw away("the OIDC provider names the endpoint " + quoted(endpoint) + ", which must be https");
                });
    }

    private static String get(ProviderCalls calls, URI url) {
        var request = new HTTPRequest(HTTPRequest.Method.GET, url);
        HTTPResponse answer = calls.send(request);
        if (!answer.indicatesSuccess()) {
            throw ProviderCalls.unexpected(request, answer.getStatusCode());
        }
        return answer.getBody();
    }
}
