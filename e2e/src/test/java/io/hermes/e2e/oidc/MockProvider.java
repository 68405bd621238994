package io.hermes.e2e.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.hermes.testkit.Link;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;
import no.nav.security.mock.oauth2.http.MockWebServerWrapper;
import no.nav.security.mock.oauth2.token.KeyProvider;
import no.nav.security.mock.oauth2.token.OAuth2TokenProvider;

/** mock-oauth2-server on loopback, behind a network that can fail, with a key that can be replaced. */
public final class MockProvider implements AutoCloseable {
    public static final String CLIENT = "hermes";

    /** The server's own page loads a font from the internet. */
    private static final String LOGIN_PAGE = """
            <!doctype html><link rel="icon" href="data:,"><h1>Who are you?</h1>
            <form method="post"><input name="username"><textarea name="claims"></textarea><button>Log in</button></form>""";

    private final MockOAuth2Server server;
    private final Link network;
    private volatile RSAKey key = newKey("first");

    public MockProvider(Path folder) throws IOException {
        this(folder, new MockWebServerWrapper());
    }

    MockProvider(Path folder, MockWebServerWrapper web) throws IOException {
        var keys = new KeyProvider() {
            @Override
            public JWK signingKey(String issuer) {
                return key;
            }
        };
        Path page = Files.writeString(folder.resolve("login.html"), LOGIN_PAGE);
        server = new MockOAuth2Server(
                new OAuth2Config(true, page.toString(), null, true, new OAuth2TokenProvider(keys), Set.of(), web));
        server.start(InetAddress.getLoopbackAddress(), 0);
        network = new Link(server.baseUrl().port());
    }

    public static RSAKey newKey(String id) {
        try {
            return new RSAKeyGenerator(2048).keyID(id).keyUse(KeyUse.SIGNATURE).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public String issuer() {
        return "http://127.0.0.1:" + network.port() + "/corp";
    }

    public Link network() {
        return network;
    }

    public RSAKey key() {
        return key;
    }

    /** Publishes only this key from now on. */
    public void rotateTo(RSAKey next) {
        key = next;
    }

    /** Has connections end at once, until {@link #comeBack}. */
    public void goAway() {
        network.pointAt(0);
        network.cut();
    }

    public void comeBack() {
        network.pointAt(server.baseUrl().port());
    }

    /** The claims of a good token for NAME@example.com. */
    public JWTClaimsSet.Builder claims(String name, String... groups) {
        return new JWTClaimsSet.Builder()
                .issuer(issuer())
                .audience(CLIENT)
                .subject("id-of-" + name)
                .claim("email", name + "@example.com")
                .claim("groups", List.of(groups))
                .expirationTime(in(Duration.ofHours(1)));
    }

    public static Date in(Duration time) {
        return Date.from(Instant.now().plus(time));
    }

    public String token(JWTClaimsSet.Builder claims) {
        return signed(claims, key, new JWSHeader.Builder(JWSAlgorithm.RS256));
    }

    public static String signed(JWTClaimsSet.Builder claims, RSAKey key, JWSHeader.Builder header) {
        try {
            var token = new SignedJWT(header.keyID(key.getKeyID()).build(), claims.build());
            token.sign(new RSASSASigner(key));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        network.close();
        server.shutdown();
    }
}
