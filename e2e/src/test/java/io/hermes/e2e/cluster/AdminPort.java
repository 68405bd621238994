package io.hermes.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;

/** The admin API of a runtime, through a Service of the tests' own. The hermes command takes seconds to start. */
final class AdminPort {
    private final String url;
    private final String token;

    AdminPort() {
        this("default");
    }

    AdminPort(String runtime) {
        Cluster.apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: tests-admin-%1$s}
                spec: {type: NodePort, selector: {hermes.io/runtime: %1$s}, ports: [{port: 9090, targetPort: admin}]}
                """.formatted(runtime));
        url = Cluster.url("tests-admin-" + runtime) + "/api/v1";
        token = new String(
                Base64.getDecoder()
                        .decode(Cluster.core("secrets/admin-hermes-" + runtime)
                                .at("/data/operator")
                                .asText()),
                UTF_8);
        Cluster.patiently()
                .ignoreException(UncheckedIOException.class)
                .until(() -> call("/events?limit=1", null).has("items"));
    }

    /** Gets a path, or posts the JSON if there is any. */
    JsonNode call(String path, String json) {
        var request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(
                        json == null ? "GET" : "POST",
                        json == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(json));
        try {
            HttpResponse<String> answer = Endpoints.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isLessThan(300);
            return Endpoints.json(answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
