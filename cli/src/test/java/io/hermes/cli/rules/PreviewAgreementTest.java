package io.hermes.cli.rules;

import static io.hermes.testkit.Endpoints.eventually;
import static io.hermes.testkit.Yaml.executor;
import static io.hermes.testkit.Yaml.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Runs events through a preview and through a real runtime, and compares what is sent and what fails. */
class PreviewAgreementTest {
    private static final String ANSWER = "{\"id\":590518626939830271,\"ok\":true}";

    // Each route meets each of these: values that render, values that some kinds refuse, and no values at all.
    private static final List<Map<String, Object>> PAYLOADS = List.of(
            Map.of("n", 7, "word", "short", "shop", "north", "to", "ann@example.com", "list", List.of(1, 2)),
            Map.of("n", 0, "word", "other", "shop", "", "to", "a@example.com,b@example.com", "list", List.of()),
            Map.of("n", 1, "word", "x".repeat(600) + "\0", "to", "no address"),
            Map.of());

    private static final Map<String, String> ROUTES = new TreeMap<>(Map.ofEntries(
            Map.entry("chain", """
                    actions: [{name: a, executorRef: {name: web}, params: {query.n: '${payload.n}'}},
                      {name: b, executorRef: {name: web}, when: payload.n > 5, body: {json: {id: '${steps.a.output.id}'}}},
                      {name: c, executorRef: {name: web}, body: {text: '${10 / payload.n}'}, continueOnFailure: true},
                      {name: d, executorRef: {name: web}, body: {text: '${steps.b.status} ${steps.c.status} ${steps.c.output}'}},
                      {name: e, executorRef: {name: web}, params: {path: '/${payload.shop}'}},
                      {name: f, executorRef: {name: get}}]"""),
            Map.entry("parallel", """
                    actionOrder: Parallel,
                    actions: [{name: a, executorRef: {name: web}, params: {headers.x-shop: '${payload.shop}'}},
                      {name: b, executorRef: {name: web}, when: payload.n > 5, body: {text: '${size(events)}'}},
                      {name: c, executorRef: {name: get}}]"""),
            Map.entry("ordered", """
                    ordering: {key: '${payload.shop}'},
                    actions: [{name: a, executorRef: {name: web}, when: has(payload.n)}, {name: b, executorRef: {name: web}}]"""),
            Map.entry("stream", "actions: [{name: a, executorRef: {name: stream}, params: {key: 'k${payload.n}'}}]"),
            Map.entry("overridden", """
                    actions: [{name: a, executorRef: {name: stream}, params: {topic: out, headers.x-shop: fixed}}]"""),
            Map.entry("diverted", """
                    actions: [{name: a, executorRef: {name: stream}, fallback: {executorRef: {name: web}},
                      params: {topic: "${payload.n > 0 ? 'out' : ''}"}}]"""),
            Map.entry("chat", """
                    actionOrder: Parallel,
                    actions: [{name: a, executorRef: {name: chat}, params: {template: '${payload.word.substring(0, 5)}'}},
                      {name: b, executorRef: {name: chat}, body: {text: 'n is ${payload.n}'}},
                      {name: c, executorRef: {name: chat}, when: size(payload) < 3}]"""),
            Map.entry("mail", "actions: [{name: a, executorRef: {name: mail}, params: {to: '${payload.to}'}}]"),
            Map.entry("script", """
                    actions: [{name: a, executorRef: {name: script}, params: {WORD: '${payload.word}'}},
                      {name: b, executorRef: {name: script}, params: {HOME: elsewhere}}]"""),
            Map.entry("emit", """
                    actions: [{name: a, executorRef: {name: emit}, params: {type: 'new.${payload.word}'}},
                      {name: b, executorRef: {name: emit}, when: size(payload.list) == 0,
                        body: {json: '${payload.list}'}, params: {type: '${payload.absent}'}}]""")));

    @TempDir
    private Path folder;

    private final Target target = new Target();
    private final int redisPort = Ports.free();
    private GreenMail mail;
    private Process redis;
    private TestRuntime hermes;
    private Rules rules;

    @BeforeEach
    void start() throws IOException {
        redis = new ProcessBuilder(
                        Programs.require("redis-server").toString(), "--bind", "127.0.0.1", "--port", "" + redisPort)
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        eventually().ignoreExceptions().until(() -> takeStream().isEmpty());
        ServerSetup smtp = ServerSetupTest.SMTP.dynamicPort();
        smtp.setServerStartupTimeout(60_000);
        mail = new GreenMail(smtp);
        mail.start();
        target.answer(request -> Target.Answer.of(200, ANSWER));
        rules = Rules.parse(manifests());
        hermes = new TestRuntime(folder).start(manifests());
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (hermes != null) {
            hermes.close();
        }
        target.close();
        if (mail != null) {
            mail.stop();
        }
        if (redis != null) {
            redis.destroyForcibly().waitFor();
        }
    }

    private String manifests() {
        return Yaml.OPEN_COLLECTOR
                + Yaml.http("web", target, "")
                + executor("get", "http: {url: '" + target.url() + "/get', method: GET}")
                + executor("stream", """
                        redis: {url: 'redis://127.0.0.1:%d', stream: out, headers: {x-shop: '${payload.shop}'}}""".formatted(redisPort))
                + Yaml.secret("chat", "url", target.url() + "/chat")
                + executor("chat", """
                        rateLimit: {limit: 1000, per: 1s}, slack: {urlSecretRef: {name: chat, key: url},
                          templates: {short: {text: '${events.map(e, e.payload.n)} from ${payload.shop}'}}}""")
                + executor("mail", """
                        email: {host: 127.0.0.1, port: %d, security: None, from: hermes@example.com,
                          templates: {default: {title: 'Order ${payload.n}', text: 'From ${payload.word}'}}}""".formatted(mail.getSmtp().getPort()))
                + executor("script", """
                        script: {interpreter: sh, source: 'echo "$WORD $(cat)" >> %s'}""".formatted(folder.resolve("runs")))
                + executor("emit", "emit: {}")
                + ROUTES.entrySet().stream()
                        .map(entry -> route(
                                entry.getKey(), "match: {eventTypes: [" + entry.getKey() + "]}, " + entry.getValue()))
                        .collect(Collectors.joining());
    }

    @TestFactory
    Stream<DynamicTest> aPreviewSaysWhatTheRuntimeDoes() {
        return ROUTES.keySet().stream()
                .flatMap(route -> Stream.iterate(0, i -> i < PAYLOADS.size(), i -> i + 1)
                        .map(i -> dynamicTest(route + " " + i, () -> compare(route, route + i, PAYLOADS.get(i)))));
    }

    private void compare(String route, String id, Map<String, Object> fields) throws Exception {
        Map<String, Object> payload = new HashMap<>(fields);
        payload.putAll(Map.of("id", id, "type", route));
        List<Preview> previews = preview(Json.write(payload));

        JsonNode trace = run(id, Json.write(payload));

        List<String> arrived = takeArrived(trace);
        assertThat(previews)
                .isNotEmpty()
                .extracting(preview -> preview.name() + " " + preview.result()
                        + (preview.result() == Preview.Result.fails ? " " + preview.reason() : ""))
                .containsExactlyElementsOf(rules.route(route).orElseThrow().actions().stream()
                        .map(action -> action.name() + " " + result(trace, action.name()))
                        .toList());
        assertThat(previews.stream()
                        .filter(preview -> preview.result() == Preview.Result.sends)
                        .flatMap(this::expected))
                .containsExactlyInAnyOrderElementsOf(arrived);
    }

    private List<Preview> preview(byte[] body) {
        Reading reading = new Sample("in", Map.of(), "", body, null)
                .orJson()
                .read(rules, Instant.now())
                .get(0);
        Map<String, Object> outputs = new HashMap<>();
        List.of("a", "b", "c", "d", "e").forEach(action -> outputs.put(action, Json.read(ANSWER.getBytes(UTF_8))));
        return Explainer.explain(rules, reading, Redaction.NONE, outputs)
                .routes()
                .get(0)
                .actions();
    }

    /** Gives the event's trace once nothing more will happen to it. */
    private JsonNode run(String id, byte[] body) {
        assertThat(hermes.post("/hooks/in", body).statusCode()).isBetween(200, 202);
        String ref = hermes.api("/events?id=" + id).at("/items/0/ref").asText();
        eventually()
                .until(() -> hermes.api("/events/" + ref)
                        .get("deliveries")
                        .valueStream()
                        .allMatch(delivery -> delivery.get("state").asText().equals("dead")));
        return hermes.api("/events/" + ref);
    }

    /** How an action ended, in a preview's words. */
    private static String result(JsonNode trace, String action) {
        List<JsonNode> attempts = trace.get("attempts")
                .valueStream()
                .filter(attempt -> attempt.get("action").asText().equals(action))
                .toList();
        List<String> outcomes = attempts.stream()
                .map(attempt -> attempt.get("outcome").asText())
                .toList();
        if (outcomes.contains("succeeded")) {
            return "sends";
        } else if (outcomes.contains("failed")) {
            return "fails " + attempts.get(attempts.size() - 1).get("message").asText();
        }
        return outcomes.isEmpty() ? "blocked" : String.join(",", outcomes);
    }

    /** What its target should get, going by the preview. */
    private Stream<String> expected(Preview preview) {
        Map<String, String> params = preview.params();
        String shop = preview.headers().getOrDefault("x-shop", "");
        String body = preview.body() == null ? "" : preview.body();
        return switch (preview.kind()) {
            case "http" -> Stream.of(line(preview.method(), preview.url(), shop, body));
            case "redis" ->
                Stream.of(line(params.getOrDefault("topic", params.get("stream")), params.get("key"), shop, body));
            case "slack" -> Stream.of(line("chat", body));
            case "email" -> Stream.of(line(params.get("to"), params.get("subject"), body));
            case "script" -> Stream.of(line(params.get("WORD"), body));
            case "emit" -> params.isEmpty() ? Stream.of() : Stream.of(line("emitted", params.get("type")));
            default -> throw new AssertionError(preview.kind());
        };
    }

    /** What the targets have got since the last look. */
    private List<String> takeArrived(JsonNode trace) throws Exception {
        List<String> arrived = new ArrayList<>(takeStream());
        for (Target.Request request : target.requests()) {
            arrived.add(
                    request.uri().getPath().equals("/chat")
                            ? line("chat", ((Map<?, ?>) Json.read(request.body())).get("text"))
                            : line(
                                    request.method(),
                                    target.url() + request.uri(),
                                    request.header("x-shop"),
                                    request.text()));
        }
        target.forget();
        for (MimeMessage message : mail.getReceivedMessages()) {
            arrived.add(line(
                    message.getHeader("To", ","),
                    message.getSubject(),
                    message.getContent().toString().strip()));
        }
        mail.purgeEmailFromAllMailboxes();
        Path runs = folder.resolve("runs");
        if (Files.exists(runs)) {
            arrived.addAll(Files.readAllLines(runs));
            Files.delete(runs);
        }
        trace.get("children")
                .valueStream()
                .filter(child -> !child.get("status").asText().equals("undecodable"))
                .forEach(child -> arrived.add(line("emitted", child.get("type").asText())));
        return arrived;
    }

    private List<String> takeStream() {
        try (var client = new Jedis("127.0.0.1", redisPort, 30_000)) {
            List<String> entries = client.xrange("out", "-", "+").stream()
                    .map(entry -> entry.getFields())
                    .map(fields ->
                            line("out", fields.get("key"), fields.getOrDefault("x-shop", ""), fields.get("body")))
                    .toList();
            client.del("out");
            return entries;
        }
    }

    private static String line(Object... parts) {
        return Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" "));
    }
}
