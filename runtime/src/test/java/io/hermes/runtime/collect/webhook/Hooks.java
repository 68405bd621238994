package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.Listener;
import io.hermes.runtime.observe.Outcomes;
import io.hermes.testkit.ManualClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A hook server on loopback, and the means to call it. */
final class Hooks implements AutoCloseable {
    static final String OPEN = "{webhook: {verify: {type: None}}}";

    final RecordingIntake intake = new RecordingIntake();
    final ManualClock clock = new ManualClock();
    final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    final Map<String, String> secretsByKey = new HashMap<>();
    final HookServer server;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Hooks(Limits limits) {
        server = new HookServer(
                new Listener("127.0.0.1", 0, Optional.empty()), intake, clock, meters, new Outcomes(clock), limits);
        server.start();
    }

    Collector serve(String name, String spec) {
        String yaml = "{apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: %s}, spec: %s}";
        Secrets secrets =
                ref -> Optional.ofNullable(secretsByKey.get(ref.key())).map(text -> text.getBytes(UTF_8));
        Collector collector = server.collector(
                name, Rules.parse(yaml.formatted(name, spec)).collector(name).orElseThrow(), secrets, HostGuard.NONE);
        collector.start();
        return collector;
    }

    HttpRequest.Builder to(String target) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + target));
    }

    CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String target, String body, String... headers) {
        return post(target, body.getBytes(UTF_8), headers).join();
    }

    CompletableFuture<HttpResponse<String>> post(String target, byte[] body, String... headers) {
        HttpRequest.Builder request = to(target).POST(HttpRequest.BodyPublishers.ofByteArray(body));
        return send(headers.length == 0 ? request : request.headers(headers));
    }

    /** Connects and sends these characters, which need not be a whole request. */
    Socket begin(String text) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** Reads one answer whose body is a flat JSON object, or up to the end of the connection. */
    static String answerOn(Socket socket) throws IOException {
        var text = new StringBuilder();
        for (int next = socket.getInputStream().read();
                next >= 0;
                next = socket.getInputStream().read()) {
            text.append((char) next);
            if (next == '}') {
                break;
            }
        }
        return text.toString();
    }

    static Object member(HttpResponse<String> response, String name) {
        return ((Map<?, ?>) Json.read(response.body().getBytes(UTF_8))).get(name);
    }

    double refused(String collector, String reason) {
        return meters.counter("hermes.refused", "collector", collector, "reason", reason)
                .count();
    }

    double bytesHeld() {
        return meters.get("hermes.intake.bytes").gauge().value();
    }

    @Override
    public void close() {
        server.close();
    }
}
