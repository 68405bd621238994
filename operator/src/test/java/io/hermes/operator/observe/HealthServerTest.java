package io.hermes.operator.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Ports;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HealthServerTest {
    private final int port = Ports.free();

    @Test
    void itIsLiveWhileAnotherProbeWaits() throws Exception {
        var asked = new CompletableFuture<Void>();
        var ready = new CompletableFuture<Boolean>();
        try (var unused = new HealthServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                () -> asked.complete(null) && ready.join(),
                new OperatorMetrics())) {
            CompletableFuture<Integer> readiness = status("/readyz");
            asked.join();

            try {
                assertThat(status("/livez"))
                        .succeedsWithin(Duration.ofMinutes(1))
                        .isEqualTo(200);
            } finally {
                ready.complete(false);
            }
            assertThat(readiness.join()).isEqualTo(503);
        }
    }

    private CompletableFuture<Integer> status(String path) {
        return Endpoints.HTTP
                .sendAsync(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode);
    }
}
