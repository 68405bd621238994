package io.hermes.e2e.oidc;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.JWTClaimsSet;
import io.hermes.crds.runtime.Oidc;
import io.hermes.runtime.oidc.OidcException;
import io.hermes.runtime.oidc.Person;
import io.hermes.runtime.oidc.Provider;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.RecordingProxy;
import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.http.MockWebServerWrapper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The provider's keys and claims, on a clock that the test moves. */
class ProviderTest {
    private final ManualClock clock = new ManualClock(Instant.now());
    private final Provider provider = new Provider(clock);
    private MockProvider mock;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        mock = new MockProvider(folder);
    }

    @AfterEach
    void stop() throws IOException {
        provider.close();
        mock.close();
    }

    private static Oidc settings(String issuer, String nameClaim, String groupsClaim) {
        return new Oidc(issuer, MockProvider.CLIENT, null, List.of(), nameClaim, groupsClaim, List.of());
    }

    private Person holder(String token) {
        return provider.holder(token, settings(mock.issuer(), "email", "groups"));
    }

    private Person read(JWTClaimsSet.Builder claims, String nameClaim, String groupsClaim) {
        return provider.holder(mock.token(claims), settings(mock.issuer(), nameClaim, groupsClaim));
    }

    @Test
    void aNewKeyWorksAtOnceAlsoUnderTheOldOnesId() {
        holder(mock.token(mock.claims("ada")));
        for (String id : List.of("second", "second")) {
            mock.rotateTo(MockProvider.newKey(id));
            assertThat(holder(mock.token(mock.claims("ada"))).name()).isEqualTo("ada@example.com");
        }
    }

    @Test
    void aWithdrawnKeyStopsWorkingWithinFiveMinutes() {
        String old = mock.token(mock.claims("ada"));
        holder(old);
        mock.rotateTo(MockProvider.newKey("second"));
        clock.advance(Duration.ofMinutes(5));

        assertThatThrownBy(() -> holder(old)).hasMessageContaining("not signed by any key");
    }

    @Test
    void theLastKeysServeWhileTheProviderIsAway() {
        String old = mock.token(mock.claims("ada"));
        holder(old);
        mock.goAway();
        mock.rotateTo(MockProvider.newKey("second"));
        String next = mock.token(mock.claims("bob"));
        clock.advance(Duration.ofMinutes(30));

        assertThat(holder(old).name()).isEqualTo("ada@example.com");
        assertThatThrownBy(() -> holder(next))
                .isInstanceOfSatisfying(
                        OidcException.class, e -> assertThat(e.providerAway()).isTrue())
                .hasMessageContaining("does not answer at " + mock.issuer());

        mock.comeBack();
        eventually().ignoreException(OidcException.class).until(() -> holder(next) != null);
    }

    @Test
    void aTokenEndsHalfAMinuteAfterItsExpiry() {
        String token = mock.token(mock.claims("ada"));
        Instant expiry = Instant.now().plus(Duration.ofHours(1));
        clock.set(expiry);
        holder(token);
        clock.set(expiry.plusSeconds(31));

        assertThatThrownBy(() -> holder(token)).hasMessageContaining("expired at");
    }

    @Test
    void anIssuerThatIsSpeltOtherwiseThanTheProviderDoesIsNamed() {
        String issuer = mock.issuer() + "/";
        assertThatThrownBy(() -> provider.holder(
                        mock.token(mock.claims("ada").issuer(issuer)), settings(issuer, "email", "groups")))
                .hasMessageContaining("the provider calls itself \"" + mock.issuer() + "\"");
    }

    @Test
    void namesAndGroupsComeFromTheClaimsThatTheSettingsName() {
        assertThat(read(mock.claims("ada").claim("groups", "one"), "email", "groups"))
                .isEqualTo(new Person("ada@example.com", List.of("one")));
        assertThat(read(mock.claims("ada").claim("email_verified", false), "email", "absent"))
                .isEqualTo(new Person("id-of-ada", List.of()));
        assertThat(read(mock.claims("ada").claim("realm", Map.of("roles", List.of("a", 1))), "upn", "realm.roles"))
                .isEqualTo(new Person("id-of-ada", List.of("a")));
        assertThat(read(
                        mock.claims("ada").claim("upn", "a\nb").claim("https://example.com/g", List.of("a")),
                        "upn",
                        "https://example.com/g"))
                .isEqualTo(new Person("a?b", List.of("a")));
    }

    @Test
    void theProviderIsReachedThroughTheProxyAndTrustedByTheCaBundle() throws Exception {
        var certificate = SelfSigned.in(folder.resolve("tls"), "DNS:login.corp.test");
        var web = new MockWebServerWrapper();
        web.getMockWebServer().useHttps(certificate.context().getSocketFactory(), false);
        try (var secure = new MockProvider(folder, web);
                var proxy = new RecordingProxy()) {
            String host = "login.corp.test:" + secure.network().port();
            String issuer = "https://" + host + "/corp";
            Path manifests = Files.writeString(
                    folder.resolve("hermes.yaml"),
                    Yaml.resource(
                            "HermesRuntime",
                            "default",
                            "database: {sqlite: {}}, admin: {oidc: {issuer: '%s', clientId: hermes, bindings: [{group: sre, role: Viewer}]}}"
                                    .formatted(issuer)));
            Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n");
            try (var hermes = new HermesProcess(
                            manifests,
                            folder.resolve("data"),
                            "--ca-bundle",
                            certificate.folder().resolve("tls.crt").toString())
                    .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=" + hosts)
                    .env("HTTPS_PROXY", "http://hermes:password@" + proxy.address())
                    .start()) {
                var whoami = HttpRequest.newBuilder(URI.create(hermes.adminUrl() + "/api/v1/whoami"))
                        .header(
                                "Authorization",
                                "Bearer "
                                        + secure.token(
                                                secure.claims("ada", "sre").issuer(issuer)))
                        .build();

                eventually()
                        .untilAsserted(() -> assertThat(Endpoints.HTTP
                                        .send(whoami, BodyHandlers.ofString())
                                        .body())
                                .contains("ada@example.com"));
                assertThat(proxy.asked.get(0)).contains("CONNECT " + host, "Proxy-Authorization: Basic");
            }
        }
    }

    @Test
    void aRuntimeWithoutOidcLoadsNothingOfTheLibrary() throws IOException {
        Path classes = folder.resolve("classes.log");
        Path manifests = Files.writeString(folder.resolve("hermes.yaml"), Yaml.OPEN_COLLECTOR);
        try (var hermes = new HermesProcess(manifests, folder.resolve("data"))
                .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=" + classes)
                .start()) {
            assertThat(hermes.api("/whoami").path("name").asText()).isEqualTo("admin");
            assertThat(hermes.get("/oidc").body()).isEqualTo("{\"issuer\":null}");
            assertThat(hermes.get("/oidc/start").body()).contains("this runtime has no admin.oidc");
        }
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("SignInApi"))
                .filteredOn(line -> line.contains("com.nimbusds"))
                .isEmpty();
    }
}
