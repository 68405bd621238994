package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.ADMIN_TOKEN;
import static io.hermes.testkit.Endpoints.eventually;
import static io.hermes.testkit.Endpoints.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import io.hermes.e2e.oidc.MockProvider;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Link;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in through OIDC: in the API, with a command, and in a browser that reaches two pods by one forwarded port. */
class OidcTest {
    private static final String BINDINGS = """
            {group: sre, role: Operator}, {group: support, role: Viewer},
            {group: billing-devs, role: Operator, namespaces: [billing]}""";

    private static MockProvider provider;
    private static TwoPods pods;
    private static Link forward;
    private static Browser browser;
    private static boolean edited;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        provider = new MockProvider(folder);
        pods = new TwoPods(folder, manifests("", BINDINGS));
        forward = new Link(pods.first().adminPort());
    }

    @AfterEach
    void restore() {
        provider.network().thaw();
        provider.comeBack();
        if (edited) {
            edit("", BINDINGS);
            edited = false;
        }
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) {
            browser.close();
            forward.close();
            pods.close();
            provider.close();
        }
    }

    private static String manifests(String more, String bindings) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.secret("oidc", "secret", "the-secret-of-the-client")
                + Yaml.resource(
                        "HermesRuntime",
                        "default",
                        "database: {sqlite: {}}, namespaces: {names: [billing, shop]}, admin: {oidc: {issuer: '%s', clientId: hermes, %s bindings: [%s]}}"
                                .formatted(provider.issuer(), more, bindings));
    }

    private static void edit(String more, String bindings) {
        edited = true;
        pods.apply(manifests(more, bindings));
    }

    private static JWTClaimsSet.Builder ada() {
        return provider.claims("ada", "sre");
    }

    private static String expired() {
        return provider.token(ada().expirationTime(MockProvider.in(Duration.ofMinutes(-2))));
    }

    private static CompletableFuture<HttpResponse<String>> call(String path, String token, String body) {
        var request = HttpRequest.newBuilder(URI.create(pods.first().adminUrl() + path))
                .header("Authorization", "Bearer " + token);
        return Endpoints.HTTP.sendAsync(
                (body == null ? request : request.POST(BodyPublishers.ofString(body))).build(),
                BodyHandlers.ofString());
    }

    private static HttpResponse<String> whoami(String token) {
        return call("/api/v1/whoami", token, null).join();
    }

    private static void assertProblem(HttpResponse<String> answer, int status, String why) {
        assertThat(json(answer).path("detail").asText()).contains(why);
        assertThat(answer.statusCode()).as(why).isEqualTo(status);
    }

    @Test
    void aPersonHasTheStrongestRoleOfTheirGroups() {
        JsonNode both = json(whoami(provider.token(provider.claims("ada", "support", "sre", "other"))));
        assertThat(both.path("name").asText()).isEqualTo("ada@example.com");
        assertThat(both.path("role").asText()).isEqualTo("Operator");

        String viewer = provider.token(provider.claims("bob", "support"));
        assertThat(call("/api/v1/stats", viewer, null).join().statusCode()).isEqualTo(200);
        assertProblem(call("/api/v1/replays", viewer, "{}").join(), 403, "bob@example.com");

        String access = MockProvider.signed(
                ada().audience(List.of("api", "hermes")),
                provider.key(),
                new JWSHeader.Builder(JWSAlgorithm.RS256).type(new JOSEObjectType("at+jwt")));
        assertThat(whoami(access).statusCode()).isEqualTo(200);
    }

    @Test
    void aBindingToANamespaceShowsNothingElse() {
        pods.first().post("/hooks/in", "{\"id\": \"of-the-platform\"}");
        String team = provider.token(provider.claims("eve", "billing-devs"));

        assertThat(json(whoami(team)).path("namespace").asText()).isEqualTo("billing");
        assertThat(call("/api/v1/events", provider.token(ada()), null).join().body())
                .contains("of-the-platform");
        assertThat(json(call("/api/v1/events", team, null).join()).get("items")).isEmpty();
    }

    @Test
    void everyRefusalSaysWhy() throws JOSEException {
        record Case(String token, int status, String why) {}
        var rs256 = new JWSHeader.Builder(JWSAlgorithm.RS256);
        var symmetric = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), ada().build());
        symmetric.sign(new MACSigner(provider.key().toPublicKey().getEncoded()));
        String logout = MockProvider.signed(
                ada(),
                provider.key(),
                new JWSHeader.Builder(JWSAlgorithm.RS256).type(new JOSEObjectType("logout+jwt")));

        for (Case each : List.of(
                new Case(
                        provider.token(ada().issuer("https://other.example")),
                        401,
                        "issuer is \"https://other.example\""),
                new Case(
                        provider.token(ada().audience("grafana")),
                        401,
                        "audience is \"grafana\"; it must hold \"hermes\""),
                new Case(provider.token(ada().claim("aud", null)), 401, "it must hold \"hermes\""),
                new Case(
                        MockProvider.signed(ada(), MockProvider.newKey("stray"), rs256),
                        401,
                        "its key id is \"stray\""),
                new Case(
                        MockProvider.signed(
                                ada(), MockProvider.newKey(provider.key().getKeyID()), rs256),
                        401,
                        "not signed by any key"),
                new Case(expired(), 401, "the token expired at"),
                new Case(provider.token(ada().expirationTime(null)), 401, "exp"),
                new Case(provider.token(ada().expirationTime(null).serializeNullClaims(true)), 401, "exp"),
                new Case(
                        provider.token(ada().notBeforeTime(MockProvider.in(Duration.ofMinutes(30)))),
                        401,
                        "before use time"),
                new Case(new PlainJWT(ada().build()).serialize(), 401, "alg is \"none\""),
                new Case(symmetric.serialize(), 401, "alg is \"HS256\""),
                new Case(logout, 401, "typ is \"logout+jwt\""),
                new Case("a-mistyped-admin-token", 401, "neither a known admin token nor a JWT"),
                new Case(Base64URL.encode("null") + "..", 401, "neither a known admin token nor a JWT"),
                new Case("", 401, "the token is missing"),
                new Case(
                        provider.token(provider.claims("zoe", "sales")),
                        403,
                        "zoe@example.com is in no group that admin.oidc.bindings names; the token lists sales"),
                new Case(provider.token(provider.claims("zoe")), 403, "lists none in its claim \"groups\""))) {
            assertProblem(whoami(each.token()), each.status(), each.why());
        }
        assertProblem(call("/oidc/start", "", "{}").join(), 400, "redirectUri is missing");
        assertProblem(call("/oidc/start", "", "{\"redirectUri\": \"here\"}").join(), 400, "http or https");
        assertProblem(call("/oidc/renew", "", "[").join(), 400, "the body");
    }

    @Test
    void aCommandTakesTheProvidersTokenAndTheAuditRecordNamesThePerson() {
        pods.first().post("/hooks/in", "{\"id\": \"to-erase\"}");

        TwoPods.Run refused = pods.hermesAt(pods.second(), expired(), "events");
        assertThat(refused.err()).contains("the token expired at");
        assertThat(refused.exit()).isEqualTo(2);

        TwoPods.Run erased = pods.hermesAt(pods.second(), provider.token(ada()), "erase", "--id", "to-erase", "--yes");
        assertThat(erased.exit()).as(erased.err()).isZero();
        assertThat(pods.hermes("jobs").out()).contains("ada@example.com");
    }

    @Test
    void aProviderThatHangsHoldsUpNeitherAdminTokensNorKnownKeysNorIntake() {
        String known = provider.token(ada());
        assertThat(whoami(known).statusCode()).isEqualTo(200);
        String unknown =
                MockProvider.signed(ada(), MockProvider.newKey("next"), new JWSHeader.Builder(JWSAlgorithm.RS256));
        provider.network().freeze();

        var calls = Stream.generate(() -> call("/api/v1/stats", unknown, null))
                .limit(24)
                .toList();
        eventually()
                .until(() -> calls.stream().filter(CompletableFuture::isDone).count() >= 20);

        assertThat(whoami(ADMIN_TOKEN).statusCode()).isEqualTo(200);
        assertThat(whoami(known).statusCode()).isEqualTo(200);
        assertThat(pods.first().post("/hooks/in", "{\"id\": \"meanwhile\"}").statusCode())
                .isEqualTo(200);
        calls.forEach(each -> assertProblem(each.join(), 503, provider.issuer()));
    }

    private static String console() {
        return "http://localhost:" + forward.port() + "/";
    }

    private static void forwardTo(Endpoints pod) {
        forward.pointAt(pod.adminPort());
        forward.cut();
    }

    /** Begins a sign-in at the first pod, and leaves the rest to the second. */
    private static void goToProvider(String page) {
        forwardTo(pods.first());
        browser.openAfresh(console() + "logo.svg");
        browser.openAfresh(console() + page);
        browser.click("Continue with 127.0.0.1");
        browser.sees("Who are you?");
        forwardTo(pods.second());
    }

    private static void logIn(String name, String group) {
        browser.fill("[name=username]", "id-of-" + name);
        browser.fill("[name=claims]", "{\"email\": \"%s@example.com\", \"groups\": [\"%s\"]}".formatted(name, group));
        browser.click("Log in");
    }

    private static void signIn(String name, String group) {
        goToProvider("");
        logIn(name, group);
        browser.sees("Dead letters");
    }

    private static String kept(String field) {
        return (String) browser.script("return JSON.parse(sessionStorage['hermes.provider'])[arguments[0]]", field);
    }

    private static void change(String item, Map<String, Object> fields) {
        browser.script(
                "sessionStorage[arguments[0]] = JSON.stringify({...JSON.parse(sessionStorage[arguments[0]]), ...arguments[1]})",
                item,
                fields);
    }

    @Test
    void aPersonSignsInAcrossPodsArrivesAtTheirLinkAndSignsOut() {
        goToProvider("#/activity");
        assertThat((String) browser.script("return location.search"))
                .contains("response_type=code", "code_challenge_method=S256", "state=", "nonce=", "scope=openid");
        logIn("ada", "sre");

        assertThat(browser.sees("ada@example.com")).contains("Operator");
        assertThat(browser.script("return location.href")).isEqualTo(console() + "#/activity");
        assertThat(browser.errors()).isEmpty();

        String refreshToken = kept("refreshToken");
        browser.click("Sign out");
        assertThat(browser.sees("Continue with")).doesNotContain("not signed in", "perhaps");
        assertThat(browser.script("return sessionStorage.length")).isEqualTo(0L);
        assertProblem(
                call("/oidc/renew", "", "{\"refreshToken\": \"" + refreshToken + "\"}")
                        .join(),
                401,
                "invalid_grant");
    }

    @Test
    void anExpiredTokenIsRenewedUntilTheProviderRefuses() {
        edit("clientSecretRef: {name: oidc, key: secret},", BINDINGS);
        signIn("ada", "sre");
        String expired = expired();

        change("hermes.provider", Map.of("token", expired));
        eventually().until(() -> !kept("token").equals(expired));
        assertThat(json(whoami(kept("token"))).path("name").asText()).isEqualTo("ada@example.com");

        provider.goAway();
        change("hermes.provider", Map.of("token", expired, "refreshToken", "withdrawn"));
        assertThat(browser.sees("OIDC provider does not answer")).contains("ada@example.com");

        provider.comeBack();
        assertThat(browser.sees("Continue with")).contains("the OIDC provider refused with \"invalid_grant\"");
    }

    @Test
    void anAnswerToAnotherSignInIsRefused() {
        Map.<Map<String, Object>, String>of(
                        Map.of("state", "another"), "this tab did not begin that sign-in",
                        Map.of("nonce", "another"), "does not belong to this sign-in",
                        Map.of("verifier", "v".repeat(43)), "invalid_grant",
                        Map.of("until", 1), "more than 15 minutes")
                .forEach((difference, why) -> {
                    goToProvider("");
                    Object login = browser.script("return location.href");
                    browser.script("location.assign(arguments[0])", console() + "logo.svg");
                    browser.until("return location.pathname === '/logo.svg'");
                    change("hermes.attempt", difference);
                    browser.script("location.assign(arguments[0])", login);
                    logIn("ada", "sre");
                    assertThat(browser.sees("The sign-in failed")).contains(why);
                });
    }

    @Test
    void someoneInNoBoundGroupIsToldSoAndAnAdminTokenStillWorks() {
        goToProvider("");
        logIn("zoe", "sales");
        browser.sees("zoe@example.com is in no group that admin.oidc.bindings names");

        provider.goAway();
        browser.fill("[name=token]", ADMIN_TOKEN);
        browser.click("Sign in");
        browser.sees("Dead letters");
    }

    @Test
    void aChangeOfBindingsReachesThoseWhoAreSignedIn() {
        signIn("ada", "sre");
        String token = kept("token");

        edit("", "{group: sre, role: Viewer}");
        assertProblem(call("/api/v1/replays", token, "{}").join(), 403, "Operator");
        browser.until("return document.querySelector('.who .badge')?.innerText === 'Viewer'");

        edit("", "{group: sre, role: Operator, namespaces: [billing, shop]}");
        browser.until("return document.querySelector('.who .badge')?.innerText === 'Operator'");
        browser.script("sessionStorage['hermes.namespace'] = 'billing'");

        edit("", "{group: sre, role: Viewer, namespaces: [shop]}");
        browser.until("return document.querySelector('.who .badge')?.innerText === 'Viewer'");
        assertThat(browser.text()).contains("shop").doesNotContain("billing");

        edit("", "{group: support, role: Viewer}");
        assertProblem(whoami(token), 403, "is in no group");
        assertThat(browser.sees("Continue with")).contains("ada@example.com is in no group");
    }
}
