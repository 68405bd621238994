package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.net.HostGuard;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A sender like Amazon SNS, whose key host is a server of this test. */
class FetchedKeysTest {
    private static final String SPEC = """
            {webhook: {verify: {type: Custom, custom: {
              signatures: [{algorithm: Ed25519, value: {header: S}, keyUrl: {from: {header: U}, pattern: 'http://127\\.0\\.0\\.1:%d/\\w+'}}],
              handshakes: [{ifPresent: {field: confirm}, visit: {field: confirm}, respond: {text: confirmed}}]}}}}""";

    private final Hooks hooks = new Hooks(Limits.standard());
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private HttpServer host;
    private KeyPair pair;

    @BeforeEach
    void start() throws Exception {
        pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        byte[] key = Base64.getEncoder().encode(pair.getPublic().getEncoded());
        host = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        host.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            asked.add(path);
            exchange.getResponseHeaders().add("Location", "/key");
            exchange.sendResponseHeaders(
                    Map.of("/down", 500, "/none", 404, "/moved", 302).getOrDefault(path, 200), key.length);
            exchange.getResponseBody().write(key);
            exchange.close();
        });
        host.start();
    }

    @AfterEach
    void stop() {
        hooks.close();
        host.stop(0);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + host.getAddress().getPort() + path;
    }

    private HttpResponse<String> send(String keyPath, String body) throws GeneralSecurityException {
        var signer = java.security.Signature.getInstance("Ed25519");
        signer.initSign(pair.getPrivate());
        signer.update(body.getBytes(UTF_8));
        return hooks.post("/hooks/in", body, "S", HexFormat.of().formatHex(signer.sign()), "U", url(keyPath));
    }

    @Test
    void aKeyIsFetchedOnceASubscriptionIsConfirmedAndAHostThatFailsIsNoFaultOfTheSender() throws Exception {
        hooks.serve("in", SPEC.formatted(host.getAddress().getPort()));

        assertThat(send("/key", "{\"confirm\":\"" + url("/confirm") + "\"}").body())
                .isEqualTo("confirmed");
        assertThat(send("/key", "{\"confirm\":\"" + url("/confirm").replace("127.0.0.1", "localhost") + "\"}")
                        .statusCode())
                .isEqualTo(400);
        assertThat(send("/key", "{\"confirm\":\"" + url("/down") + "\"}").statusCode())
                .isEqualTo(503);
        assertThat(Hooks.member(send("/key", "{}"), "status")).isEqualTo("accepted");
        assertThat(send("/not/allowed", "{}").statusCode()).isEqualTo(401);
        assertThat(send("/none", "{}").statusCode()).isEqualTo(401);
        assertThat(send("/moved", "{}").statusCode()).isEqualTo(503);
        assertThat(asked).containsExactly("/key", "/confirm", "/down", "/none", "/moved");

        host.stop(0);
        assertThat(Hooks.member(send("/other", "{}"), "reason")).isEqualTo("key_host_unavailable");
        assertThat(send("/key", "{}").statusCode()).isEqualTo(200);
    }

    @Test
    void anAttachedNamespaceFetchesNothingFromThePod() throws Exception {
        String yaml = "{apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: in}, spec: %s}";
        var spec = Rules.parse(yaml.formatted(SPEC.formatted(host.getAddress().getPort())))
                .collector("in")
                .orElseThrow();
        hooks.server.collector("in", spec, Secrets.NONE, HostGuard.of(Set.of())).start();

        assertThat(send("/key", "{}").statusCode()).isEqualTo(503);
        assertThat(asked).isEmpty();
    }
}
