package io.hermes.runtime.execute.http;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Rig;
import io.hermes.runtime.net.CaBundle;
import io.hermes.runtime.net.Pem;
import io.hermes.runtime.net.Proxies;
import io.hermes.testkit.RecordingProxy;
import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names resolve by a table of the test's own, and only ever to loopback. */
class CompanyNetworkTest {
    private static final String OWN_CA = "tls: {caSecretRef: {name: s, key: ca}}";
    private static final String REFUSED = "127.0.0.9";

    private final Rig rig = new Rig();
    private final Target plain = new Target();
    private final int port = URI.create(plain.url()).getPort();
    private final RecordingProxy proxy = new RecordingProxy();
    private final Map<String, String> dns = new ConcurrentHashMap<>();
    private final List<String> seenOverTls = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> opened = new ArrayList<>(List.of(rig, plain, proxy));
    private Map<String, String> environment = Map.of();
    private Duration lifetime = HttpConnections.LIFETIME;

    @TempDir
    Path folder;

    CompanyNetworkTest() throws IOException {}

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    private InetAddress[] lookUp(String host) throws UnknownHostException {
        String address = dns.getOrDefault(host, host);
        if (!address.startsWith("127.")) {
            throw new UnknownHostException(host);
        }
        return new InetAddress[] {
            InetAddress.getByAddress(host, InetAddresses.forString(address).getAddress())
        };
    }

    private Executor executor(String url, String settings) {
        var connections = new HttpConnections(
                Proxies.of(environment), this::lookUp, InetAddresses.forString(REFUSED)::equals, lifetime);
        opened.add(connections);
        return new HttpTarget(
                Rig.spec("{http: {url: '%s', %s}}".formatted(url, settings)).http(),
                false,
                rig.secrets,
                connections,
                rig.clock);
    }

    private String call(Executor executor) {
        return Rig.verdict(Rig.run(executor, rig.call("{}")));
    }

    private String call(String url, String settings) {
        return call(executor(url, settings));
    }

    /** Starts a server that notes the name that it was asked for, and any login that was meant for the proxy. */
    private int serveTls(String names) throws Exception {
        var own = SelfSigned.in(folder, names);
        rig.secretsByKey.put("ca", own.certificate());
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(own.context()));
        server.createContext("/", exchange -> {
            seenOverTls.add(((ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession())
                    .getRequestedServerNames().stream()
                            .map(name -> new String(name.getEncoded(), UTF_8))
                            .findFirst()
                            .orElse(""));
            seenOverTls.addAll(exchange.getRequestHeaders().getOrDefault("Proxy-Authorization", List.of()));
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, -1);
        });
        server.start();
        opened.add(() -> server.stop(0));
        return server.getAddress().getPort();
    }

    @Test
    void plainCallsGoThroughTheProxyUnlessTheirHostIsExcepted() {
        environment = Map.of("HTTP_PROXY", "http://ann:p%40ss@" + proxy.address(), "NO_PROXY", ".inside.test");
        dns.put("ledger.inside.test", "127.0.0.1");

        assertThat(call("http://ledger.inside.test:" + port, "")).isEqualTo("SUCCEEDED");
        assertThat(proxy.asked).isEmpty();
        assertThat(plain.requests().get(0).header("Proxy-Authorization")).isEmpty();

        assertThat(call("http://far_away.test:" + port + "/in?a=1", "")).isEqualTo("SUCCEEDED");
        assertThat(proxy.asked)
                .singleElement()
                .asString()
                .startsWith("POST http://far_away.test:" + port + "/in?a=1 HTTP/1.1")
                .contains("Proxy-Authorization: Basic YW5uOnBAc3M=");
    }

    @Test
    void aTunnelKeepsTheExecutorsOwnTlsAndTheLoginStaysWithTheProxy() throws Exception {
        environment = Map.of("https_proxy", "ann:p%40ss@" + proxy.address());
        int secure = serveTls("DNS:outside.test");

        assertThat(call("https://outside.test:" + secure, OWN_CA)).isEqualTo("SUCCEEDED");

        assertThat(proxy.asked)
                .singleElement()
                .asString()
                .startsWith("CONNECT outside.test:" + secure)
                .contains("Proxy-Authorization: Basic YW5uOnBAc3M=");
        assertThat(seenOverTls).containsExactly("outside.test");
        assertThat(call("https://outside.test:" + secure, "")).isEqualTo("UNREACHABLE TlsFailed");
        assertThat(call("https://another.test:" + secure, OWN_CA)).isEqualTo("UNREACHABLE TlsFailed");
    }

    @ParameterizedTest
    @CsvSource({"https,403", "https,407", "http,407"})
    void aProxyThatRefusesIsNamed(String scheme, int status) {
        environment = Map.of("HTTPS_PROXY", proxy.address(), "HTTP_PROXY", proxy.address());
        proxy.refusal = status;

        assertThat(call(scheme + "://outside.test:" + port, "")).isEqualTo("UNREACHABLE ProxyRefused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void theGuardIsAskedAboutTheTargetBeforeTheProxyIs(String scheme) {
        environment = Map.of("HTTPS_PROXY", proxy.address(), "HTTP_PROXY", proxy.address());
        dns.put("disguised.test", REFUSED);

        assertThat(call(scheme + "://disguised.test:" + port, "")).isEqualTo("FAILED AddressRefused");
        assertThat(proxy.asked).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Metadata.Google.Internal.,true",
        "0x7f000001,true",
        "2130706433,true",
        "0177.0.0.1,true",
        "127.1,true",
        "127.0.0.1,false",
        "1password.test,false",
        "metadata.example.test,false"
    })
    void theGuardKnowsHostsThatOnlyAProxyWouldResolve(String host, boolean refused) {
        assertThat(catchThrowable(() -> AddressGuard.checkName(host)) != null).isEqualTo(refused);
    }

    @Test
    void aBusyExecutorFollowsAChangeInDns() {
        lifetime = Duration.ofMillis(200);
        dns.put("ledger.test", "127.0.0.1");
        Executor busy = executor("http://ledger.test:" + port, "");
        assertThat(call(busy)).isEqualTo("SUCCEEDED");

        try (var moved = new Target(new InetSocketAddress("127.0.0.2", port))) {
            dns.put("ledger.test", "127.0.0.2");

            eventually().until(() -> {
                assertThat(call(busy)).isEqualTo("SUCCEEDED");
                return !moved.requests().isEmpty();
            });
        }
    }

    @Test
    void aHostMayHaveAnUnderscore() {
        dns.put("order_service", "127.0.0.1");

        assertThat(call("http://order_service:" + port + "/a%20b?c=d", "")).isEqualTo("SUCCEEDED");

        assertThat(plain.requests().get(0).header("Host")).isEqualTo("order_service:" + port);
        assertThat(plain.requests().get(0).uri()).hasToString("/a%20b?c=d");
    }

    @ParameterizedTest
    @CsvSource({
        "ledger,true",
        "order_service,true",
        "my_bucket.store.test,true",
        "other,false",
        "other_service,false",
        "a_b.c.store.test,false"
    })
    void tlsNamesItsServerAndChecksThatName(String host, boolean certified) throws Exception {
        int secure = serveTls("DNS:ledger,DNS:order_service,DNS:*.store.test");
        dns.put(host, "127.0.0.1");

        assertThat(call("https://" + host + ":" + secure, OWN_CA))
                .isEqualTo(certified ? "SUCCEEDED" : "UNREACHABLE TlsFailed");
        assertThat(seenOverTls).isEqualTo(certified ? List.of(host.contains("_") ? "" : host) : List.of());
    }

    @Test
    void theCaBundleHoldsForEveryTargetWithoutItsOwnCaAndRotates() throws Exception {
        String url = "https://127.0.0.1:" + serveTls("IP:127.0.0.1");
        String needed = rig.secretsByKey.get("ca");
        rig.secretsByKey.put(
                "ca", SelfSigned.in(folder.resolve("other"), "DNS:other").certificate());
        Path bundle = Files.writeString(folder.resolve("bundle"), rig.secretsByKey.get("ca"));
        int system = Pem.trusting(List.of()).getAcceptedIssuers().length;
        opened.add(CaBundle.install(bundle));
        Executor executor = executor(url, "");
        assertThat(call(executor)).isEqualTo("UNREACHABLE TlsFailed");

        Files.writeString(bundle, needed);

        eventually().until(() -> call(executor).equals("SUCCEEDED"));
        assertThat(call(url, "tls: {}")).isEqualTo("SUCCEEDED");
        assertThat(call(url, OWN_CA)).isEqualTo("UNREACHABLE TlsFailed");
        dns.put("other", "127.0.0.1");
        assertThat(call(url.replace("127.0.0.1", "other"), "")).isEqualTo("UNREACHABLE TlsFailed");
        assertThat(((X509TrustManager) CaBundle.trustOfThisProcess()).getAcceptedIssuers())
                .hasSize(system + 1);
    }
}
