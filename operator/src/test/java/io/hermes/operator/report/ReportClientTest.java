package io.hermes.operator.report;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.hermes.crds.report.PodReport;
import io.hermes.operator.desired.Trees;
import io.hermes.testkit.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EnableKubernetesMockClient(crud = true, https = false)
class ReportClientTest {
    KubernetesClient cluster;

    @Test
    void aPodThatSpeaksHttpsMustPresentTheCertificateOfItsSecret(@TempDir Path folder) throws Exception {
        var served = SelfSigned.in(folder.resolve("served"), "DNS:hermes-default.shop.svc");
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(served.context()));
        server.createContext("/api/v1/report", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(Trees.of(new PodReport(7, List.of())).toString().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        Pod pod = new PodBuilder()
                .withNewMetadata()
                .withNamespace("shop")
                .addToAnnotations("hermes.io/tls-secret", "tls")
                .endMetadata()
                .withNewStatus()
                .withPodIP("127.0.0.1")
                .addNewContainerStatus()
                .withStarted(true)
                .endContainerStatus()
                .endStatus()
                .build();
        var client = new ReportClient(cluster, server.getAddress().getPort());
        var other = SelfSigned.in(folder.resolve("other"), "DNS:hermes-default.shop.svc");
        try {
            store(other);
            eventually()
                    .untilAsserted(() -> assertThatThrownBy(client.ask(pod, "token", OptionalLong.empty())::join)
                            .hasMessageContaining("another certificate"));

            store(served);
            eventually()
                    .ignoreExceptions()
                    .until(() -> client.ask(pod, "token", OptionalLong.empty())
                                    .join()
                                    .revision()
                            == 7);

            store(other);
            assertThat(client.ask(pod, "token", OptionalLong.empty()).join().revision())
                    .as("while the pod has yet to follow a rotation")
                    .isEqualTo(7);
        } finally {
            server.stop(0);
        }
    }

    private void store(SelfSigned certificate) throws IOException {
        cluster.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace("shop")
                        .withName("tls")
                        .endMetadata()
                        .addToData(
                                "tls.crt",
                                Base64.getEncoder()
                                        .encodeToString(
                                                certificate.certificate().getBytes(UTF_8)))
                        .build())
                .createOr(existing -> existing.update());
    }
}
