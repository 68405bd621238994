package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.html.HtmlEscapers;
import io.hermes.rules.event.Json;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.StoredBytes;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Logs;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/**
 * Sends marked values through every feature, to targets that echo them in every spelling. People must find none, and
 * after an erasure nor must the store. Choose another seed with {@code -Dhermes.seed}.
 */
class PrivacyTest extends EngineTest {
    // Each marked value repeats its mark, which no encoding changes, so that a piece of it is found too.
    private static final String HIDDEN = "QZX";
    private static final String SECRET = "KJW";
    private static final String SHORT = "73914";
    private static final String VIEWER = "the-token-of-a-viewer";
    private static final String CONSUMER = "the-token-of-a-consumer";
    private static final String OTLP = "otel.exporter.otlp.endpoint";
    private static final String OPEN =
            "webhook: {verify: {type: None}}, event: {id: '${payload.id}', type: '${payload.type}'}, ";
    private static final String REDACT = "redact: [$.payload.card, $.payload.pin, $.headers.x-card, $.query.card]";
    private static final List<UnaryOperator<String>> ECHOES = List.of(
            text -> text,
            text -> URLEncoder.encode(text, UTF_8),
            text -> text.replace("+", "\\u002B").replace("/", "\\/"),
            text -> HtmlEscapers.htmlEscaper().escape(text),
            text -> "x".repeat(940) + text + "y".repeat(16_000 - 600) + text + "z".repeat(980));

    /** What each type of event is sent through. */
    private static final Map<String, String> ACTIONS = Map.ofEntries(
            Map.entry("basic", "{name: a, executorRef: {name: basic}}"),
            Map.entry("bearer", "{name: a, executorRef: {name: bearer}}"),
            Map.entry("oauth", "{name: a, executorRef: {name: oauth}}"),
            Map.entry(
                    "chain",
                    "{name: a, executorRef: {name: ok}}, {name: b, executorRef: {name: refuses}, body: {text: '${steps.a.output}'}}"),
            Map.entry("batch", "{name: a, executorRef: {name: batch}}, {name: b, executorRef: {name: held}}"),
            Map.entry("bad-batch", "{name: a, executorRef: {name: refuses-batch}}"),
            Map.entry("fallback", "{name: a, executorRef: {name: refuses}, fallback: {executorRef: {name: ok}}}"),
            Map.entry(
                    "emit",
                    "{name: a, executorRef: {name: emit}, params: {type: child}, body: {json: [{copy: '${payload.card}'}, '${payload}']}}"),
            Map.entry("child", "{name: a, executorRef: {name: log}}, {name: b, executorRef: {name: refuses}}"),
            Map.entry("queue", "{name: a, executorRef: {name: queue}}"),
            Map.entry("script", "{name: a, executorRef: {name: script}}"),
            Map.entry(
                    "log",
                    "{name: a, executorRef: {name: log}}, {name: b, executorRef: {name: log}, body: {text: '${payload.card.upperAscii()}'}}, {name: c, executorRef: {name: log}, body: {json: '${payload}'}}"),
            Map.entry("circuit", "{name: a, executorRef: {name: down}}"),
            Map.entry("template", "{name: a, executorRef: {name: ok}, body: {text: '${int(payload.card)}'}}"),
            Map.entry("when", "{name: a, executorRef: {name: ok}, when: 'timestamp(payload.card) > timestamp(0)'}"));

    private final long seed = Long.getLong("hermes.seed", 15);
    private final Random random = new Random(seed);
    private final String password = marked(SECRET);
    private final String bearer = marked(SECRET).replace("'", "-").replace(" ", "_");
    private final String clientSecret = marked(SECRET);
    private final String accessToken = marked(SECRET).replace("'", "-").replace(" ", "_");
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardOut = System.out;
    private final Target otlp = new Target();
    private int events;

    @BeforeEach
    void listen() {
        System.setProperty(OTLP, otlp.url());
        System.setOut(new PrintStream(log, true, UTF_8));
        Logs.json();
    }

    @AfterEach
    void stopListening() {
        hermes.close();
        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.getLogger("io.hermes").setLevel(null);
        new Logs().configure(context);
        System.setOut(standardOut);
        System.clearProperty(OTLP);
        otlp.close();
    }

    @Test
    void nothingMarkedIsShownAndNothingErasedIsKept() throws Exception {
        target.answer(this::echo);
        String doomed = Yaml.collector("doomed", OPEN + "redact: [$.payload.other]");
        hermes.start(rules() + doomed);
        sendThroughEverything();
        hermes.apply(rules());

        String shown = shownToAViewer();
        assertThat(shown)
                .contains(
                        "[redacted]",
                        "[secret]",
                        "the target answered 422",
                        "hermes.circuit_opened",
                        "the script exited with",
                        "TemplateFailed",
                        "not valid JSON");
        assertUnmarked("the API", shown);
        assertUnmarked("the metrics", hermes.get("/metrics").body());
        assertThat(StoredBytes.ofRows(hermes.jdbcUrl())).contains(HIDDEN, SHORT);

        for (String collector : List.of("in", "plain", "split", "computed", "doomed")) {
            hermes.api("/erasures", "{\"filter\": {\"collector\": \"" + collector + "\"}}");
        }
        eventually().until(() -> !hermes.api("/jobs").toString().contains("\"running\""));
        hermes.close();

        String spans = otlp.requests().stream()
                .map(request -> new String(request.body(), ISO_8859_1))
                .collect(Collectors.joining());
        assertThat(spans).contains("deliver refuses");
        assertUnmarked("the spans", spans);
        assertThat(log.toString(UTF_8)).contains("the circuit opened", "[redacted]", "[secret]");
        assertUnmarked("the log", log.toString(UTF_8));
        assertUnmarked("the rows", StoredBytes.ofRows(hermes.jdbcUrl()));
        assertUnmarked("the files", StoredBytes.ofFiles(folder));
    }

    private void assertUnmarked(String place, String text) {
        String login = Base64.getEncoder().encodeToString(("ann:" + password).getBytes(UTF_8));
        String clientLogin =
                Base64.getEncoder().encodeToString(("me:" + URLEncoder.encode(clientSecret, UTF_8)).getBytes(UTF_8));
        // Random bytes hold any three letters now and then, but not twice in a row.
        for (String mark : List.of(
                HIDDEN + HIDDEN,
                SECRET + SECRET,
                ": " + SHORT,
                ":" + SHORT,
                "pin " + SHORT,
                login.substring(8, 20),
                clientLogin.substring(8, 20))) {
            assertThat(StoredBytes.find(mark, text).stream().limit(4))
                    .as("%s in %s, with seed %d", mark, place, seed)
                    .isEmpty();
        }
    }

    private String marked(String mark) {
        List<String> joints = Arrays.asList("+", "'", "/", " ");
        Collections.shuffle(joints, random);
        return joints.stream()
                        .map(joint -> mark + mark + random.nextInt(10) + joint)
                        .collect(Collectors.joining())
                + mark
                + mark;
    }

    private String rules() {
        String secret = "SecretRef: {name: %s, key: v}";
        var rules = new StringBuilder()
                .append(Yaml.collector("in", OPEN + REDACT))
                .append(Yaml.collector(
                        "plain",
                        "webhook: {verify: {type: None}}, event: {id: '${payload.id}', type: '${payload.type}'}"))
                .append(Yaml.collector("split", OPEN + "split: payload.items, " + REDACT))
                .append(Yaml.collector(
                        "computed",
                        OPEN + "split: 'payload.items.map(i, {\"id\": i.id, \"type\": i.type, \"card\": i.number})', "
                                + REDACT))
                .append(
                        Yaml.resource(
                                "HermesRuntime",
                                "default",
                                "database: {sqlite: {}}, admin: {tokens: [{name: support, role: Viewer, secretRef: {name: viewer, key: v}}]}"))
                .append(withAuth("basic", "basic: {username: ann, password" + secret.formatted("password") + "}"))
                .append(withAuth("bearer", "bearer: {token" + secret.formatted("bearer") + "}"))
                .append(withAuth(
                        "oauth",
                        "oauth2: {tokenUrl: '" + target.url() + "/token', clientId: me, client"
                                + secret.formatted("client") + "}"))
                .append(Yaml.http("ok", target, ""))
                .append(Yaml.http("refuses", target, ""))
                .append(Yaml.http("down", target, ""))
                .append(Yaml.http("held", target, "suspend: true"))
                .append(Yaml.http("batch", target, "batch: {maxSize: 3, maxWait: 100ms}"))
                .append(Yaml.http("refuses-batch", target, "batch: {maxSize: 3, maxWait: 100ms}"))
                .append(Yaml.executor("emit", "emit: {}"))
                .append(Yaml.executor("log", "log: {}"))
                .append(Yaml.executor("queue", "queue: {tokenSecretRefs: [{name: consumer, key: v}]}"))
                .append(
                        Yaml.executor(
                                "script",
                                "retry: {maxRetries: 0}, circuitBreaker: {enabled: false}, script: {interpreter: sh, source: 'tee /dev/stderr; echo \"$KEY\" >&2; exit 3', secretEnv: {KEY: {name: password, key: v}}}"))
                .append(Yaml.route(
                        "fails",
                        "match: {eventTypes: [template], expression: 'int(payload.card) > 0'}, actions: ["
                                + ACTIONS.get("fallback") + "]"));
        Map.of("password", password, "bearer", bearer, "client", clientSecret, "viewer", VIEWER, "consumer", CONSUMER)
                .forEach((name, value) -> rules.append(Yaml.secret(name, "v", value.replace("'", "''"))));
        ACTIONS.forEach((type, actions) ->
                rules.append(Yaml.route(type, "match: {eventTypes: [" + type + "]}, actions: [" + actions + "]")));
        return rules.toString();
    }

    private String withAuth(String name, String auth) {
        return Yaml.executor(name, "http: {url: '" + target.url() + "/" + name + "', auth: {" + auth + "}}");
    }

    /** An event's id ends with the number of the spelling in which it is echoed. */
    private Target.Answer echo(Target.Request request) {
        String path = request.uri().getPath();
        if (path.equals("/token")) {
            return Target.Answer.of(200, "{\"access_token\": \"" + accessToken + "\", \"expires_in\": 600}");
        }
        String id = request.eventId();
        String said = request.header("Authorization") + (path.equals("/basic") ? " is " + password : "") + " "
                + request.text();
        return Target.Answer.of(
                path.equals("/ok") || path.equals("/batch") ? 200 : path.equals("/down") ? 503 : 422,
                ECHOES.get(id.isEmpty() ? 0 : id.charAt(id.length() - 1) % ECHOES.size())
                        .apply(said));
    }

    private String event(String type, int echo, String field) {
        return "{\"id\": \"e%d-%d\", \"type\": \"%s\", \"%s\": \"%s\"%s}"
                .formatted(
                        events++, echo, type, field, marked(HIDDEN), field.equals("card") ? ", \"pin\": " + SHORT : "");
    }

    private void sendThroughEverything() throws Exception {
        List<Runnable> posts = new ArrayList<>();
        for (int echo = 0; echo < ECHOES.size(); echo++) {
            for (String type : new TreeSet<>(ACTIONS.keySet())) {
                String event = event(type, echo, "card");
                String card = marked(HIDDEN);
                posts.add(() -> hermes.post("/hooks/in?card=" + URLEncoder.encode(card, UTF_8), event, "X-Card", card));
            }
            // Where nothing is redacted answers are shown, and only the secrets are taken out.
            for (String type : List.of("basic", "bearer", "oauth", "script")) {
                String event = "{\"id\": \"e%d-%d\", \"type\": \"%s\"}".formatted(events++, echo, type);
                posts.add(() -> hermes.post("/hooks/plain", event));
            }
        }
        Collections.shuffle(posts, random);
        posts.forEach(Runnable::run);
        hermes.post(
                "/hooks/split", "{\"items\": [" + event("chain", 1, "card") + ", " + event("log", 2, "card") + "]}");
        hermes.post(
                "/hooks/computed",
                "{\"items\": [" + event("chain", 3, "number") + ", " + event("log", 4, "number") + "]}");
        hermes.post("/hooks/doomed", event("fallback", 0, "other"));
        String repeated = event("nobody", 0, "card");
        hermes.post("/hooks/in", repeated);
        hermes.post("/hooks/in", repeated.replace("}", ", \"again\": true}"));
        hermes.post("/hooks/in", "{\"id\": \"broken\", \"card\": " + marked(HIDDEN) + "}");
        hermes.post("/hooks/in", "{\"card\": \"" + marked(HIDDEN) + "\"}");
        hermes.post("/hooks/in", "card " + marked(HIDDEN), "Content-Type", "text/plain");
        hermes.post(
                "/hooks/in",
                "id=form&type=chain&card=" + URLEncoder.encode(marked(HIDDEN), UTF_8),
                "Content-Type",
                "application/x-www-form-urlencoded");
        hermes.post("/hooks/split", "{\"items\": \"none\", \"card\": \"" + marked(HIDDEN) + "\"}");
        refuseWhatIsQueued();
        awaitRest();
        eventually()
                .until(() -> hermes.api("/events?type=hermes.circuit_opened")
                                .path("items")
                                .size()
                        > 0);
    }

    private void refuseWhatIsQueued() {
        String[] login = {"Authorization", "Bearer " + CONSUMER};
        JsonNode messages = Endpoints.json(hermes.post("/queues/queue", "{\"max\": 100}", login))
                .path("messages");
        assertThat(messages).hasSize(ECHOES.size());
        for (JsonNode message : messages) {
            String nack = Json.text(Map.of(
                    "receipts",
                    List.of(message.path("receipt").asText()),
                    "message",
                    message.path("body").asText(),
                    "dead",
                    true));
            assertThat(hermes.post("/queues/queue/nack", nack, login).statusCode())
                    .isLessThan(300);
        }
    }

    /** Calls every operation that a Viewer may, and for every event where it takes one. */
    private String shownToAViewer() throws Exception {
        List<String> refs = hermes.api("/events?limit=1000")
                .path("items")
                .valueStream()
                .map(item -> item.path("ref").asText())
                .toList();
        String job = hermes.api("/events/" + refs.get(0) + "/reveal", "{}").isObject()
                ? hermes.api("/jobs").at("/items/0/id").asText()
                : "";
        String proposal = Yaml.route(
                "probe", "match: {expression: 'int(payload.card) > 0'}, actions: [" + ACTIONS.get("child") + "]");
        var shown = new StringBuilder();
        for (OpenApi.Operation operation :
                OpenApi.parse(hermes.get("/api/v1/openapi.yaml").body()).operations()) {
            String path = operation.path().replace("{id}", job);
            if (operation.needsOperator()) {
                continue;
            }
            if (path.contains("{name}")) {
                for (JsonNode resource : hermes.api("/map").path(path.substring(1, path.indexOf("/{name}")))) {
                    String name = resource.path("name").asText();
                    if (hermes.api(path.substring(0, path.indexOf("{name}")) + name)
                            .hasNonNull("yaml")) {
                        String sample = Json.text(Map.of("collector", "hermes", "type", "basic", "body", "{}"));
                        shown.append(
                                ask(operation, path.replace("{name}", name), path.endsWith("/explain") ? sample : ""));
                    }
                }
                continue;
            }
            switch (path) {
                case "/events" -> shown.append(ask(operation, path + "?limit=1000", ""));
                case "/diff" ->
                    shown.append(ask(operation, path, Json.text(Map.of("manifests", proposal, "prune", true))));
                case "/events/{ref}/repeats/{repeat}/body" -> {
                    JsonNode first = hermes.api("/events/"
                            + hermes.api("/events?type=nobody")
                                    .at("/items/0/ref")
                                    .asText());
                    shown.append(ask(
                            operation,
                            path.replace("{ref}", first.path("ref").asText())
                                    .replace(
                                            "{repeat}",
                                            first.at("/repeats/0/ref").asText()),
                            ""));
                }
                case "/groups" -> {
                    for (EventCounts.By by : EventCounts.By.values()) {
                        shown.append(ask(operation, path + "?by=" + Names.of(by), ""));
                    }
                }
                default -> {
                    for (String ref : path.contains("{ref}") || path.equals("/explain") ? refs : List.of("")) {
                        shown.append(ask(
                                operation,
                                path.replace("{ref}", ref),
                                path.equals("/explain") ? Json.text(Map.of("event", ref)) : ""));
                    }
                }
            }
        }
        return shown.toString();
    }

    private String ask(OpenApi.Operation operation, String path, String body) throws Exception {
        HttpResponse<String> answer = Endpoints.HTTP.send(
                HttpRequest.newBuilder(URI.create(hermes.adminUrl() + "/api/v1" + path))
                        .header("Authorization", "Bearer " + VIEWER)
                        .method(operation.method(), HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as("%s: %s", path, answer.body()).isEqualTo(200);
        return "\n" + path + " " + answer.body().replace('\n', ' ');
    }
}
