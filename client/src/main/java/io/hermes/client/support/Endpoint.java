package io.hermes.client.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One runtime's hooks port. */
public record Endpoint(String url, HttpClient http) {
    /** Reads and writes the protocol. Payloads have the application's mapper. */
    public static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    /** A status and its JSON, which is missing when a proxy answered in Hermes's place. */
    public record Answer(String url, int status, JsonNode body) {
        public String describe() {
            String detail = body.path("detail").asText();
            return url + " answered " + status + (detail.isEmpty() ? "" : ": " + detail);
        }

        /** Whether the same request may succeed later. */
        public boolean isTransient() {
            return status >= 500 || status == 408 || status == 429;
        }
    }

    public static Endpoint of(String url, HttpClient http) {
        if (!url.matches("https?://[^\\s?#@]+") || URI.create(url).getHost() == null) {
            throw new IllegalArgumentException(
                    "The endpoint '" + url + "' must be a URL such as http://hermes-default:8080");
        }
        return new Endpoint(url.replaceAll("/+$", ""), http);
    }

    /** Posts once. An interrupt ends the request, and stays set. */
    public Answer post(String path, Token token, String contentType, byte[] body, Duration timeout, String... headers)
            throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .header("Authorization", "Bearer " + token.read())
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        // The request's own timeout ends with the headers, and would let a stalled body hang for ever.
        var exchange = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            HttpResponse<byte[]> response = exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            boolean json =
                    response.headers().firstValue("Content-Type").orElse("").contains("json");
            return new Answer(
                    url + path,
                    response.statusCode(),
                    json ? JSON.readTree(response.body()) : MissingNode.getInstance());
        } catch (ExecutionException e) {
            throw new IOException("Cannot reach " + url + ": " + e.getCause(), e);
        } catch (TimeoutException e) {
            throw new IOException(url + " did not answer within " + timeout.toMillis() + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + url);
        } finally {
            exchange.cancel(true);
        }
    }
}
