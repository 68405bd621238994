package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/** Adds to ElasticMQ what it lacks of SQS: TLS, and a check of each request's signature. */
final class SqsFront implements AutoCloseable {
    private static final String JSON = "application/x-amz-json-1.0";
    private static final String REFUSAL = """
            {"__type":"com.amazon.coral.service#InvalidSignatureException","message":"The signature does not match."}""";

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final URI behind;
    private final Map<String, String> keys;
    private final HttpsServer server;

    SqsFront(int port, SSLContext tls, URI behind, Map<String, String> keys) {
        this.behind = behind;
        this.keys = keys;
        try {
            server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 100);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.setExecutor(threads);
        server.createContext("/", this::pass);
        server.start();
    }

    private void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (SigV4.signer(exchange.getRequestHeaders()::getFirst, body, Sqs.REGION + "/sqs", keys)
                    .isEmpty()) {
                answer(exchange, 400, REFUSAL.getBytes(UTF_8));
                return;
            }
            var request = HttpRequest.newBuilder(behind)
                    .header("Content-Type", JSON)
                    .header("X-Amz-Target", exchange.getRequestHeaders().getFirst("X-Amz-Target"))
                    .POST(HttpRequest.BodyPublishers.ofByteArray(body));
            var answer = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            answer(exchange, answer.statusCode(), answer.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", JSON);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    /** Cuts every connection. */
    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
