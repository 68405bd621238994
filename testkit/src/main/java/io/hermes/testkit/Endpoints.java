package io.hermes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A running Hermes as senders and people see it, whether it is in this JVM or a process of its own. */
public interface Endpoints {
    String ADMIN_TOKEN = "admin-token-for-tests";
    HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    ObjectMapper JSON = new ObjectMapper();

    int port();

    int adminPort();

    default String url() {
        return "http://127.0.0.1:" + port();
    }

    default String adminUrl() {
        return "http://127.0.0.1:" + adminPort();
    }

    /** Posts JSON to the hooks port. Headers come as name, value, name, value. */
    default HttpResponse<String> post(String path, String json, String... headers) {
        return post(path, json.getBytes(UTF_8), headers);
    }

    default HttpResponse<String> post(String path, byte[] body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url() + path))
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return send(request);
    }

    /** Gets a path of the admin port with the operator's token. */
    default HttpResponse<String> get(String path) {
        return send(admin(path));
    }

    /** Gets a path below /api/v1. */
    default JsonNode api(String path) {
        return json(get("/api/v1" + path));
    }

    /** Posts JSON to a path below /api/v1. */
    default JsonNode api(String path, String json) {
        return json(send(admin("/api/v1" + path)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(json))));
    }

    /** How many events have this status. */
    default long count(String status) {
        return api("/stats").path("events").path(status).asLong();
    }

    default void awaitCount(String status, long expected) {
        eventually().alias(expected + " " + status + " events").until(() -> count(status), found -> found == expected);
    }

    /** A wait that is quick when all is well and patient on a loaded machine. */
    static ConditionFactory eventually() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                // Asking costs both sides processor time, so a long wait asks less often.
                .pollInterval((polls, last) -> Duration.ofMillis(Math.min(20 + 3L * polls, 150)))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .atMost(Duration.ofSeconds(90));
    }

    static JsonNode json(HttpResponse<String> response) {
        try {
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(response.statusCode() + " " + response.body(), e);
        }
    }

    private HttpRequest.Builder admin(String path) {
        return HttpRequest.newBuilder(URI.create(adminUrl() + path)).header("Authorization", "Bearer " + ADMIN_TOKEN);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.timeout(Duration.ofSeconds(60)).build(), BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
