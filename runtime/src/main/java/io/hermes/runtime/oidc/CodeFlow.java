package io.hermes.runtime.oidc;

import static io.hermes.runtime.oidc.OidcException.away;
import static io.hermes.runtime.oidc.OidcException.quoted;
import static io.hermes.runtime.oidc.OidcException.refused;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenClaimsVerifier;
import io.hermes.crds.runtime.Oidc;
import io.hermes.rules.manifest.Secrets;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The authorization code flow with PKCE, on behalf of a browser. The browser keeps all that passes from one step to the
 * next, so each step may reach another pod.
 */
public final class CodeFlow {
    /** A sign-in that has begun: where the browser goes, and what it keeps until it is back. */
    public record Attempt(URI url, String state, String nonce, String verifier) {}

    /** What a browser keeps while it is signed in. The token is the ID token, which opens the admin API. */
    public record Session(String token, @Nullable String refreshToken) {}

    private final Oidc settings;
    private final ProviderCalls calls;
    private final Secrets secrets;
    private final TokenVerifier tokens;
    private final OIDCProviderMetadata provider;
    private final ClientID client;

    CodeFlow(TokenVerifier tokens, ProviderCalls calls, Secrets secrets) {
        this.calls = calls;
        this.tokens = tokens;
        this.secrets = secrets;
        settings = tokens.settings();
        provider = tokens.discovery().known().metadata();
        client = new ClientID(settings.clientId());
        if (provider.getAuthorizationEndpointURI() == null || provider.getTokenEndpointURI() == null) {
            throw away("the OIDC provider names no authorization_endpoint and token_endpoint, so only its tokens work");
        }
    }

    public Attempt start(URI console) {
        var state = new State();
        var nonce = new Nonce();
        var verifier = new CodeVerifier();
        URI url = new AuthenticationRequest.Builder(ResponseType.CODE, scope(), client, console)
                .endpointURI(provider.getAuthorizationEndpointURI())
                .state(state)
                .nonce(nonce)
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI();
        return new Attempt(url, state.getValue(), nonce.getValue(), verifier.getValue());
    }

    /** Some providers refuse a scope that they do not know. */
    private Scope scope() {
        Scope offered = provider.getScopes();
        Stream<String> wanted = settings.scopes().isEmpty()
                ? Stream.of("email", "profile", "groups")
                        .filter(name -> offered == null ? !name.equals("groups") : offered.contains(name))
                : settings.scopes().stream();
        return Scope.parse(Stream.concat(Stream.of("openid"), wanted.filter(name -> !name.isBlank()))
                .toList());
    }

    public Session finish(URI console, String code, String verifier, String nonce) {
        Session session =
                redeem(new AuthorizationCodeGrant(new AuthorizationCode(code), console, new CodeVerifier(verifier)));
        JWTClaimsSet claims = tokens.verify(session.token());
        try {
            new IDTokenClaimsVerifier(provider.getIssuer(), client, new Nonce(nonce), TokenVerifier.CLOCK_SKEW_SECONDS)
                    .verify(claims, null);
        } catch (BadJWTException e) {
            throw refused("the ID token does not belong to this sign-in: " + e.getMessage());
        }
        return session;
    }

    /** The new token is verified when it is used. To fail here would lose a refresh token that works only once. */
    public Session renew(String refreshToken) {
        Session next = redeem(new RefreshTokenGrant(new RefreshToken(refreshToken)));
        return next.refreshToken() == null ? new Session(next.token(), refreshToken) : next;
    }

    private Session redeem(AuthorizationGrant grant) {
        URI endpoint = provider.getTokenEndpointURI();
        HTTPResponse answer = accepted(login().map(login -> new TokenRequest.Builder(endpoint, login, grant))
                .orElseGet(() -> new TokenRequest.Builder(endpoint, client, grant))
                .build()
                .toHTTPRequest());
        try {
            OIDCTokens given = OIDCTokenResponse.parse(answer).getOIDCTokens();
            if (given.getIDTokenString() == null) {
                throw refused("the OIDC provider sent no ID token");
            }
            RefreshToken refresh = given.getRefreshToken();
            return new Session(given.getIDTokenString(), refresh == null ? null : refresh.getValue());
        } catch (ParseException e) {
            throw away("the OIDC provider's answer at " + endpoint + " holds no tokens: " + quoted(e.getMessage()));
        }
    }

    /** Revokes the refresh token, and gives the page that ends the provider's own session, as far as it offers them. */
    public Optional<URI> signOut(URI console, Session session) {
        URI revocation = provider.getRevocationEndpointURI();
        if (revocation != null && session.refreshToken() != null) {
            var token = new RefreshToken(session.refreshToken());
            accepted(login().map(login -> new TokenRevocationRequest(revocation, login, token))
                    .orElseGet(() -> new TokenRevocationRequest(revocation, client, token))
                    .toHTTPRequest());
        }
        URI page = provider.getEndSessionEndpointURI();
        return page == null
                ? Optional.empty()
                : Optional.of(
                        new LogoutRequest(page, TokenVerifier.parse(session.token()), null, client, console, null, null)
                                .toURI());
    }

    private Optional<ClientAuthentication> login() {
        List<ClientAuthenticationMethod> offered = provider.getTokenEndpointAuthMethods();
        return Optional.ofNullable(settings.clientSecretRef())
                .map(ref -> new Secret(secrets.text(ref)))
                .map(secret -> offered != null
                                && offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_POST)
                                && !offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
                        ? new ClientSecretPost(client, secret)
                        : new ClientSecretBasic(client, secret));
    }

    private HTTPResponse accepted(HTTPRequest request) {
        HTTPResponse answer = calls.send(request);
        if (answer.indicatesSuccess()) {
            return answer;
        }
        ErrorObject error = ErrorObject.parse(answer);
        if (error.getCode() == null) {
            throw ProviderCalls.unexpected(request, answer.getStatusCode());
        }
        throw refused("the OIDC provider refused with " + quoted(error.getCode())
                + (error.getDescription() == null ? "" : ": " + quoted(error.getDescription())));
    }
}
