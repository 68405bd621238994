package io.hermes.connectors.kubernetes.execute;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.rules.event.Json;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends plain JSON through fabric8's client, whose typed calls would round numbers and hide the answer's status. */
record ApiRequests(ApiServer api) {
    /** Whatever the API server said. */
    record Answer(int code, byte[] body) {
        boolean isSuccess() {
            return code / 100 == 2;
        }

        /** A proxy in between may answer with anything. */
        @Nullable
        Object json() {
            try {
                return Json.read(body);
            } catch (IllegalArgumentException e) {
                return null;
            }
        }

        String message() {
            return ObjectFields.text(json(), "message");
        }

        /** Throws {@link KubernetesClientException} unless it is a success. */
        Answer orThrow() {
            if (!isSuccess()) {
                throw new KubernetesClientException(new StatusBuilder()
                        .withCode(code)
                        .withMessage(message())
                        .build());
            }
            return this;
        }
    }

    /** The object at a path, or nothing if the API server says that there is none. */
    Optional<Object> find(String path) {
        Answer answer = get(path);
        return isNotFound(answer) ? Optional.empty() : Optional.of(object(answer));
    }

    static boolean isNotFound(Answer answer) {
        return answer.code() == 404 && ObjectFields.text(answer.json(), "kind").equals("Status");
    }

    static Object object(Answer answer) {
        if (answer.orThrow().json() instanceof Map<?, ?> object && object.containsKey("kind")) {
            return object;
        }
        throw new KubernetesClientException("its answer is not an object");
    }

    Answer get(String path) {
        return send(request(path));
    }

    /** What the object owns goes first, so that an object that is gone has no pod left. */
    Answer delete(String path) {
        return send(
                "DELETE",
                path,
                "application/json",
                Map.of("apiVersion", "v1", "kind", "DeleteOptions", "propagationPolicy", "Foreground"));
    }

    Answer send(String method, String path, String contentType, Object json) {
        return send(request(path).method(method, contentType, Json.text(json)));
    }

    private HttpRequest.Builder request(String path) {
        return api.client()
                .getHttpClient()
                .newHttpRequestBuilder()
                .uri(api.client().getMasterUrl().toString().replaceFirst("/$", "") + path)
                .timeout(ApiServer.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Throws {@link KubernetesClientException} without a code if no answer comes. */
    private Answer send(HttpRequest.Builder request) {
        var sent = api.client().getHttpClient().sendAsync(request.build(), byte[].class);
        try {
            HttpResponse<byte[]> answer = sent.get(ApiServer.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
            return new Answer(answer.code(), requireNonNullElse(answer.body(), new byte[0]));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KubernetesClientException("interrupted", e);
        } catch (ExecutionException | TimeoutException e) {
            throw new KubernetesClientException("no answer", e);
        } finally {
            sent.cancel(true);
        }
    }
}
