package io.hermes.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.CharMatcher;
import io.hermes.cli.terminal.CommandException;
import io.hermes.rules.event.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.net.ssl.SSLHandshakeException;

/** Calls a runtime's admin API. Paths are those below /api/v1, and every failure is an {@link CommandException}. */
public final class AdminClient implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<Integer> WRONG_CALLS = Set.of(400, 401, 403, 409, 413);

    private final Supplier<Door> opening;
    private Door door;
    private HttpClient http;

    AdminClient(Supplier<Door> opening) {
        this.opening = opening;
        door = opening.get();
        http = clientFor(door);
    }

    private static HttpClient clientFor(Door door) {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        door.tls().ifPresent(client::sslContext);
        return client.build();
    }

    public JsonNode get(String path) {
        return get(path, Map.of());
    }

    public JsonNode get(String path, Map<String, String> query) {
        return json(accepted(fetch("api/v1" + path + encode(query))));
    }

    public byte[] bytes(String path) {
        return accepted(fetch("api/v1" + path)).body();
    }

    /** Sends the value as JSON, once. */
    public JsonNode post(String path, Object body) {
        try {
            return json(accepted(send(request("api/v1" + path)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(body))))));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** Reads a part of an answer as one of the API's records. */
    public static <T> T read(JsonNode answer, Class<T> type) {
        return JSON.convertValue(answer, type);
    }

    /** Follows cursors until the pages end or {@code wantsMore} says no. */
    public void pages(String path, Map<String, String> query, Predicate<JsonNode> wantsMore) {
        Map<String, String> next = new HashMap<>(query);
        for (JsonNode page = get(path, next); wantsMore.test(page) && page.hasNonNull("next"); page = get(path, next)) {
            next.put("cursor", page.get("next").asText());
        }
    }

    /** Under a long command a pod can go away, or a token be replaced, so a read is tried again through a new door. */
    private HttpResponse<byte[]> fetch(String target) {
        try {
            HttpResponse<byte[]> answer = send(request(target));
            return answer.statusCode() == 401 ? fetchAgain(target) : answer;
        } catch (IOException first) {
            return fetchAgain(target);
        }
    }

    private HttpResponse<byte[]> fetchAgain(String target) {
        close();
        door = opening.get();
        http = clientFor(door);
        try {
            return send(request(target));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private HttpRequest.Builder request(String target) {
        if (!CharMatcher.inRange(' ', '~').matchesAllOf(door.token())) {
            throw CommandException.wrongCall("the admin token must be one line of ASCII");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(door.url().resolve(target))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", "Bearer " + door.token());
        door.namespace().ifPresent(namespace -> request.header("Hermes-Namespace", namespace));
        return request;
    }

    private HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException {
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CommandException.failure("interrupted");
        }
    }

    private HttpResponse<byte[]> accepted(HttpResponse<byte[]> answer) {
        int status = answer.statusCode();
        if (status < 300) {
            return answer;
        }

        JsonNode detail = parse(answer).path("detail");
        // The hooks port answers with problems too, but sends no such header.
        if (!detail.isTextual()
                || answer.headers().firstValue("Content-Security-Policy").isEmpty()) {
            throw notAnAdminPort(answer);
        }
        String message = status == 401
                ? door + " refuses the token of HERMES_ADMIN_TOKEN or --token-file: " + detail.asText()
                : detail.asText();
        throw WRONG_CALLS.contains(status) ? CommandException.wrongCall(message) : CommandException.failure(message);
    }

    private JsonNode json(HttpResponse<byte[]> answer) {
        JsonNode json = parse(answer);
        if (!json.isObject()) {
            throw notAnAdminPort(answer);
        }
        return json;
    }

    private static JsonNode parse(HttpResponse<byte[]> answer) {
        try {
            return JSON.readTree(answer.body());
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private CommandException notAnAdminPort(HttpResponse<?> answer) {
        return CommandException.failure(door + " answered HTTP " + answer.statusCode()
                + ", but not as Hermes's admin port does. That is usually port 9090");
    }

    private CommandException unreachable(IOException e) {
        return CommandException.failure("cannot reach " + door + ": " + whyUnreachable(e));
    }

    private static String whyUnreachable(IOException e) {
        if (e instanceof ConnectException) {
            return "nothing listens there. Start hermes run, or give --url or -n NAMESPACE";
        } else if (e instanceof SSLHandshakeException) {
            return e.getMessage() + ". If its CA is private, give --ca-file";
        }
        // A TLS server answers plain HTTP with an alert, or hangs up.
        return String.valueOf(e.getMessage()).contains("HTTP/1.1")
                ? "it gave no HTTP answer. If the runtime has a certificate, write https:// in the URL"
                : e.toString();
    }

    private static String encode(Map<String, String> query) {
        return query.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&", query.isEmpty() ? "" : "?", ""));
    }

    @Override
    public void close() {
        door.closing().run();
    }
}
