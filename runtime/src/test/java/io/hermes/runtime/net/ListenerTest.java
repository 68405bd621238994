package io.hermes.runtime.net;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.Yaml;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListenerTest {
    @TempDir
    Path folder;

    private static HttpClient trusting(SelfSigned certificate) throws Exception {
        return HttpClient.newBuilder().sslContext(certificate.context()).build();
    }

    private static HttpResponse<String> post(HttpClient client, int port, String path, String body) throws Exception {
        return client.send(
                HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + path))
                        .header("Authorization", "Bearer " + Endpoints.ADMIN_TOKEN)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static void assertServes(TestRuntime hermes, HttpClient client) throws Exception {
        String large = "{\"id\": 1, \"text\": \"" + "x".repeat(300_000) + "\"}";
        assertThat(post(client, hermes.port(), "/hooks/in", large).statusCode()).isLessThan(300);
        // The admin port sends this one to the hooks port.
        assertThat(post(
                                client,
                                hermes.adminPort(),
                                "/api/v1/send",
                                "{\"collector\": \"in\", \"body\": \"eyJpZCI6Mn0=\"}")
                        .body())
                .containsPattern("\"status\":20\\d");
    }

    @Test
    void bothPortsTakeANewCertificateOnceItsKeyIsThereAndKeepOpenConnections() throws Exception {
        Path served = SelfSigned.in(folder.resolve("served"), "IP:127.0.0.1").folder();
        HttpClient before = trusting(new SelfSigned(served));
        HttpClient beforeToo = trusting(new SelfSigned(served));
        var next = SelfSigned.in(folder.resolve("next"), "IP:127.0.0.1");
        try (var certificate = new ServerCertificate(served);
                var hermes = new TestRuntime(folder).tls(certificate).start(Yaml.OPEN_COLLECTOR)) {
            assertServes(hermes, before);

            Files.writeString(served.resolve("tls.crt"), next.certificate());
            certificate.context.reload();
            assertServes(hermes, beforeToo);

            Files.writeString(served.resolve("tls.key"), next.key());
            eventually().ignoreExceptions().untilAsserted(() -> assertServes(hermes, trusting(next)));
            assertServes(hermes, before);
        }
    }

    @Test
    void aKeyOfAnotherCertificateIsRefusedAtTheStart() throws Exception {
        SelfSigned.in(folder, "DNS:a");
        Files.writeString(
                folder.resolve("tls.key"),
                SelfSigned.in(folder.resolve("b"), "DNS:b").key());

        assertThatThrownBy(() -> new ServerCertificate(folder))
                .hasMessageContaining("tls.key does not hold the key of the first certificate");
    }

    @Test
    void aConnectionMayIdleForLongerThanACloudBalancerKeepsIt() throws Exception {
        var listener = new Listener("127.0.0.1", 0, Optional.empty());
        Undertow server = listener.server()
                .setHandler(exchange -> exchange.getResponseSender()
                        .send(exchange.getConnection()
                                .getUndertowOptions()
                                .get(UndertowOptions.NO_REQUEST_TIMEOUT)
                                .toString()))
                .build();
        listener.start(server);
        int port = ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
        try (InputStream in = URI.create("http://127.0.0.1:" + port).toURL().openStream()) {
            assertThat(Integer.parseInt(new String(in.readAllBytes(), UTF_8))).isGreaterThan(600_000);
        } finally {
            server.stop();
        }
    }
}
