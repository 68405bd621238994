package io.hermes.connectors.kubernetes.watch;

import static io.hermes.connectors.kubernetes.watch.WatchedObject.copy;
import static io.hermes.connectors.kubernetes.watch.WatchedObject.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.URLUtils;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.crds.collector.KubernetesCollector.Watch;
import io.hermes.rules.event.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lists and watches one collector's objects as plain JSON. fabric8's informers would hold every object in memory, and
 * choose for themselves where to resume.
 */
record ObjectRequests(KubernetesClient client, String path, Watch watch) {
    // Rights are checked when a watch begins, so this is also how long one outlives their withdrawal.
    private static final Duration WATCH_FOR = Duration.ofSeconds(60);
    private static final Duration SILENT_AFTER = WATCH_FOR.plusSeconds(10);

    /**
     * One page of a list.
     *
     * @param next continues the list, or is empty at its end
     */
    record Page(List<WatchedObject> objects, String version, String next, int bytes) {}

    /** An open watch. */
    record Stream(ResponseLines lines, AsyncBody body, long openedNanos) {
        /** The server would have ended it by now, had the connection not died. */
        boolean isOverdue() {
            return System.nanoTime() - openedNanos > SILENT_AFTER.toNanos();
        }
    }

    Page list(String from, int limit) throws IOException, InterruptedException, ExecutionException {
        HttpResponse<byte[]> answer = client.getHttpClient()
                .sendAsync(
                        request("limit=" + limit + parameter("continue", from)).build(), byte[].class)
                .get();
        if (!answer.isSuccessful()) {
            throw refusal(answer.code(), answer.body());
        }
        Map<String, @Nullable Object> list = read(answer.body());
        String version = text(list.get("metadata"), "resourceVersion");
        // Taken for an empty list, another server's answer would report every object as deleted.
        if (version.isEmpty()) {
            throw new IOException("its answer is not a list of objects");
        }
        List<?> items = list.get("items") instanceof List<?> some ? some : List.of();
        return new Page(
                items.stream().map(item -> WatchedObject.of(watch, item)).toList(),
                version,
                text(list.get("metadata"), "continue"),
                answer.body().length);
    }

    Stream watchAfter(String version) throws InterruptedException, ExecutionException {
        var lines = new ResponseLines();
        HttpRequest request = request("watch=true&allowWatchBookmarks=true&timeoutSeconds=" + WATCH_FOR.toSeconds()
                        + parameter("resourceVersion", version))
                .forStreaming()
                .build();
        HttpResponse<AsyncBody> answer =
                client.getHttpClient().consumeBytes(request, lines).get();
        var unused = answer.body().done().whenComplete((done, failure) -> lines.end());
        answer.body().consume();
        if (!answer.isSuccessful()) {
            List<byte[]> said = lines.take(Duration.ofSeconds(2));
            answer.body().cancel();
            throw refusal(answer.code(), said.isEmpty() ? null : said.get(0));
        }
        return new Stream(lines, answer.body(), System.nanoTime());
    }

    /** The parser's own message could quote a Secret. */
    static Map<String, @Nullable Object> read(byte[] json) throws IOException {
        try {
            return copy(Json.read(json));
        } catch (IllegalArgumentException e) {
            throw new IOException("its answer is not JSON, or is nested too deeply");
        }
    }

    static KubernetesClientException refusal(int code, String message) {
        return new KubernetesClientException(
                new StatusBuilder().withCode(code).withMessage(message).build());
    }

    private static KubernetesClientException refusal(int code, byte @Nullable [] body) {
        try {
            return refusal(code, body == null ? "" : text(read(body), "message"));
        } catch (IOException fromAProxy) {
            return refusal(code, "");
        }
    }

    private HttpRequest.Builder request(String query) {
        HttpRequest.Builder request = client.getHttpClient()
                .newHttpRequestBuilder()
                .uri(URLUtils.join(client.getMasterUrl().toString(), path) + "?" + query
                        + parameter("labelSelector", watch.labelSelector())
                        + parameter("fieldSelector", watch.fieldSelector()))
                .timeout(ApiServer.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        return request.header("Accept", "application/json");
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null || value.isEmpty() ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
