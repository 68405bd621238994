package io.hermes.runtime.execute.http;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.hermes.runtime.execute.Certificates;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.runtime.net.Proxies;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    private static final byte[] OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8);

    private final Rig rig = new Rig();
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Executor executor = rig.executor("{http: {url: 'http://127.0.0.1:" + server.getLocalPort() + "'}}");

    ConnectionsTest() throws IOException {
        server.setSoTimeout(60_000);
    }

    @AfterEach
    void stop() throws IOException {
        rig.close();
        server.close();
    }

    private CompletableFuture<List<Outcome>> call() {
        return executor.execute(List.of(rig.call("{}")));
    }

    private static Socket afterRequest(Socket socket) throws IOException {
        socket.setSoTimeout(60_000);
        int next;
        do {
            next = socket.getInputStream().read();
        } while (next != '}' && next >= 0);
        return socket;
    }

    @Test
    void aPooledConnectionFoundClosedIsReplacedAtOnce() throws IOException {
        var first = call();
        Socket pooled = afterRequest(server.accept());
        pooled.getOutputStream().write(OK);
        first.join();

        var second = call();
        afterRequest(pooled).close();
        try (Socket fresh = afterRequest(server.accept())) {
            fresh.getOutputStream().write(OK);
            assertThat(verdict(second.join().get(0))).isEqualTo("SUCCEEDED");
        }
    }

    @Test
    void aNewConnectionThatIsClosedIsNotTriedAgain() throws IOException {
        var outcomes = call();
        afterRequest(server.accept()).close();

        assertThat(verdict(outcomes.join().get(0))).isEqualTo("UNREACHABLE ConnectionLost");
    }

    @Test
    void cancellingACallClosesItsConnection() throws IOException {
        var outcomes = call();
        try (Socket hanging = afterRequest(server.accept())) {
            outcomes.cancel(true);

            assertThat(hanging.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void anEndlessAnswerIsCutOff() throws IOException {
        var outcomes = call();
        try (Socket flooding = afterRequest(server.accept())) {
            flooding.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 10_000; i++) {
                            flooding.getOutputStream().write(new byte[65_536]);
                        }
                    })
                    .isInstanceOf(IOException.class);
        }

        assertThat(verdict(outcomes.join().get(0))).isEqualTo("SUCCEEDED");
        assertThat(outcomes.join().get(0).output()).hasSize(HttpAnswer.MAX_BODY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-ERR unknown command\r\n", "HTTP/1.1 200 OK\r\nContent-Length: many\r\n\r\n"})
    void anAnswerThatIsNotHttpIsRetried(String answer) throws IOException {
        var outcomes = call();
        try (Socket other = afterRequest(server.accept())) {
            other.getOutputStream().write(answer.getBytes(UTF_8));

            assertThat(verdict(outcomes.join().get(0))).isEqualTo("RETRY ProtocolError");
        }
    }

    @Test
    void aHangingTargetHoldsUpNoOtherExecutorEvenOnTheSameHost() {
        try (var target = new Target()) {
            var never = new CountDownLatch(1);
            target.answer(request -> {
                if (request.uri().getPath().equals("/sick")) {
                    never.await();
                }
                return Target.Answer.of(200);
            });
            Executor sick = rig.executor("{http: {url: '" + target.url() + "/sick'}}");
            var hanging = sick.execute(
                    IntStream.range(0, 250).mapToObj(i -> rig.call("{}")).toList());
            target.await(250);

            Outcome outcome = run(rig.executor("{http: {url: '" + target.url() + "/well'}}"), rig.call("{}"));

            assertThat(verdict(outcome)).isEqualTo("SUCCEEDED");
            assertThat(hanging).isNotDone();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "169.254.169.254,true",
        "169.254.0.1,true",
        "fe80::1,true",
        "::ffff:169.254.169.254,true",
        "::169.254.169.254,true",
        "fd00:ec2::254,true",
        "100.100.100.200,true",
        "127.0.0.1,false",
        "::1,false",
        "10.0.0.1,false",
        "169.255.0.1,false"
    })
    void theGuardKnowsLinkLocalAndMetadataAddresses(String address, boolean refused) {
        assertThat(AddressGuard.refuses(InetAddresses.forString(address))).isEqualTo(refused);
    }

    @Test
    void theGuardIsAskedAboutTheResolvedAddressBeforeConnecting() {
        try (var target = new Target();
                var connections = new HttpConnections(
                        Proxies.of(Map.of()),
                        InetAddress::getAllByName,
                        InetAddress::isLoopbackAddress,
                        HttpConnections.LIFETIME)) {
            var spec = Rig.spec("{http: {url: '" + target.url().replace("127.0.0.1", "localhost") + "'}}");

            Outcome outcome =
                    run(new HttpTarget(spec.http(), false, rig.secrets, connections, rig.clock), rig.call("{}"));

            assertThat(verdict(outcome)).isEqualTo("FAILED AddressRefused");
            assertThat(target.requests()).isEmpty();
        }
    }

    @Test
    void tlsChecksBothSides(@TempDir Path folder) throws Exception {
        rig.secretsByKey.putAll(Certificates.make(folder));
        HttpsServer secure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(Certificates.server(rig)) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                connection.setSSLParameters(parameters);
            }
        });
        secure.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, -1);
        });
        secure.start();
        String port = ":" + secure.getAddress().getPort();
        String ca = "caSecretRef: {name: s, key: ec.crt}";
        String mutual = ca + ", certSecretRef: {name: s, key: rsa.crt}, keySecretRef: {name: s, key: rsa.key}";
        try {
            assertThat(overTls("127.0.0.1" + port, mutual)).isEqualTo("SUCCEEDED");
            assertThat(overTls("127.0.0.1" + port, mutual.replace("rsa.key", "rsa.p8")))
                    .isEqualTo("SUCCEEDED");
            // The refusal races with the request.
            for (int i = 0; i < 20; i++) {
                assertThat(overTls("127.0.0.1" + port, ca))
                        .as("no client certificate")
                        .startsWith("UNREACHABLE");
            }
            assertThat(overTls("127.0.0.1" + port, ""))
                    .as("an unknown authority")
                    .isEqualTo("UNREACHABLE TlsFailed");
            assertThat(overTls("localhost" + port, mutual)).as("another name").isEqualTo("UNREACHABLE TlsFailed");
            assertThatThrownBy(() -> overTls("localhost", ca.replace("ec.crt", "ec.key")))
                    .hasMessage("the secret s/ec.key does not hold PEM certificates");
        } finally {
            secure.stop(0);
        }
    }

    private String overTls(String authority, String tls) {
        return verdict(
                run(rig.executor("{http: {url: 'https://%s', tls: {%s}}}".formatted(authority, tls)), rig.call("{}")));
    }
}
