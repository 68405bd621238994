package io.hermes.runtime.collect.webhook;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

/** Methods, paths, formats and answers on a whole runtime, and where they meet its other features. */
class AnySenderTest extends EngineTest {
    private static final String TYPE = "Content-Type";
    private static final Charset GBK = Charset.forName("GBK");

    private static String hook(String name, String webhook, String more) {
        return Yaml.collector(name, "webhook: {verify: {type: None}, " + webhook + "}, " + more);
    }

    private static String toOut(String collectors, String action) {
        return Yaml.route(
                "to-" + collectors.replaceAll("\\W+", "-"),
                "match: {collectors: [" + collectors + "]}, actions: [{name: send, executorRef: {name: out}, " + action
                        + "}]");
    }

    /** Sends what an HTTP client would refuse to, and gives the whole answer. */
    private String raw(String requestLine, String... headers) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), hermes.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((requestLine + " HTTP/1.1\r\nHost: h\r\nConnection: close\r\n"
                                    + String.join(
                                            "",
                                            List.of(headers).stream()
                                                    .map(line -> line + "\r\n")
                                                    .toList())
                                    + "\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private List<String> delivered(int count) {
        List<String> bodies =
                target.await(count).stream().map(Target.Request::text).toList();
        target.forget();
        return bodies;
    }

    private int found(String query) {
        return hermes.api("/events?" + query).path("items").size();
    }

    private void run(String path, String order) {
        String job = hermes.api(path, order.replace('\'', '"')).path("id").asText();
        eventually()
                .until(() -> hermes.api("/jobs/" + job).path("state").asText().equals("done"));
    }

    private static byte[] deflate(String text, boolean bare) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(bytes, new Deflater(6, bare))) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void methodsPathsAndAddresses() throws IOException {
        hermes.start(hook("wide", "path: '/w/*', methods: [GET, PATCH]", "")
                + hook("narrow", "path: /w/narrow", "")
                + hook("office", "allowFrom: [192.0.2.0/24]", "")
                + toOut("wide, narrow, office", "body: {text: \"${collector} ${method} ${path} ${query.?load}\"}")
                + out(""));

        assertThat(raw("HEAD /w/a")).startsWith("HTTP/1.1 200");
        assertThat(raw("POST /w/a")).startsWith("HTTP/1.1 405").contains("Allow: GET, PATCH");
        assertThat(raw("GET /w/../x")).startsWith("HTTP/1.1 404");
        assertThat(raw("GET /w/..;/x")).startsWith("HTTP/1.1 404");
        assertThat(raw("GET /w/a%5C..%5Cx")).startsWith("HTTP/1.1 404");
        assertThat(raw("GET /wx")).startsWith("HTTP/1.1 404");
        assertThat(raw("POST /hooks/office", "X-Forwarded-For: 192.0.2.1")).startsWith("HTTP/1.1 403");
        assertThat(raw("GET /w/a/%E4%B8%AD?load=50%", "Hermes-Path: /forged")).startsWith("HTTP/1.1 200");
        raw("PATCH /w?load=%zz%FC&%=%");
        raw("GET /w/narrow/below%");
        raw("PUT /w/narrow");
        hermes.api("/send", "{\"collector\": \"wide\", \"path\": \"/w/sent\", \"query\": \"load=1%\"}");
        hermes.api("/send", "{\"collector\": \"office\"}");

        assertThat(delivered(6))
                .containsExactlyInAnyOrder(
                        "wide GET /w/a/中 50%",
                        "wide PATCH /w %zz%FC",
                        "wide GET /w/narrow/below% ",
                        "narrow PUT /w/narrow ",
                        "wide GET /w/sent 1%",
                        "office POST /hooks/office ");
        assertThat(found("collector=wide")).isEqualTo(4);

        hermes.apply(hook("office", "allowFrom: [192.0.2.0/24]", "")
                + Yaml.resource("HermesRuntime", "default", "database: {sqlite: {}}, trustedProxies: [127.0.0.1]"));
        assertThat(raw("POST /hooks/office", "X-Forwarded-For: 192.0.2.1")).startsWith("HTTP/1.1 200");
        assertThat(raw("POST /hooks/office", "X-Forwarded-For: 192.0.2.1", "X-Forwarded-For: 203.0.113.1"))
                .contains("address_not_allowed", "203.0.113.1");
    }

    @Test
    void aStrayPercentIsTakenOnAUsedConnectionAndBodiesKeepTheirs() throws IOException {
        hermes.start(hook("kept", "", "") + toOut("kept", "body: {text: '${query.a} ${payload}'}") + out(""));
        String head = "POST /hooks/kept?a=%s HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\n";

        try (var socket = new Socket(InetAddress.getLoopbackAddress(), hermes.port())) {
            socket.setSoTimeout(60_000);
            // The third request is sent behind the second, and its body only after that one's answer.
            for (String sent : List.of(
                    head.formatted("1%") + "a%",
                    head.formatted("2%") + "b%" + head.formatted("3%"),
                    "c%",
                    head.formatted("4%") + "d%")) {
                socket.getOutputStream().write(sent.getBytes(UTF_8));
                int next;
                do {
                    next = socket.getInputStream().read();
                } while (next != '}' && next >= 0);
            }
        }

        assertThat(delivered(4)).containsExactlyInAnyOrder("1% a%", "2% b%", "3% c%", "4% d%");
    }

    @Test
    void aTargetGetsTheBytesUnderATypeThatFitsThem() throws IOException {
        hermes.withSpool()
                .start(hook("auto", "format: Auto", "")
                        + hook("json", "format: Json, charset: GBK", "")
                        + hook("text", "format: Text", "")
                        + toOut("auto, json", "")
                        + toOut("text", "delay: 1s, when: \"payload.startsWith('<')\"")
                        + out(""));

        hermes.post("/hooks/auto", "");
        hermes.post("/hooks/auto", "", "ce-specversion", "1.0", "ce-id", "1", "ce-source", "s", "ce-type", "t");
        hermes.post("/hooks/auto", deflate("[1]", false), "Content-Encoding", "deflate");
        hermes.post("/hooks/auto", deflate("[2]", true), "Content-Encoding", "deflate");
        hermes.post("/hooks/auto", "<a>1</a>", TYPE, "text/xml");
        hermes.post("/hooks/auto", "a,b\n1,2", TYPE, "text/csv");
        hermes.post("/hooks/json", "[3]", TYPE, "text/plain");
        hermes.post("/hooks/text", "<b>1</b>", TYPE, "application/xml");
        eventually().until(() -> found("collector=text") == 1);
        advance(Duration.ofSeconds(2));

        assertThat(target.await(8))
                .extracting(request -> request.header(TYPE) + " " + request.text())
                .containsExactlyInAnyOrder(
                        "application/json ",
                        "application/json ",
                        "application/json [1]",
                        "application/json [2]",
                        "text/xml <a>1</a>",
                        "application/json {\"a\":\"1\",\"b\":\"2\"}",
                        "application/json; charset=GBK [3]",
                        "application/xml <b>1</b>");
    }

    @Test
    void withoutAFormatABodyReachesItsTargetWholeEvenIfItCannotBeRead() {
        hermes.start(hook("relay", "", "redact: [$.payload.card]")
                + hook("strict", "format: Auto", "")
                + toOut("relay, strict", "")
                + out(""));
        List<String> sent = List.of(
                "text/csv|QZX,2\r\n",
                "application/x-ndjson|{\"card\": \"QZX\"}\n{}\n",
                "text/xml|<card>QZX&nbsp;</card>",
                "text/xml|<card>QZXé</card>",
                "text/plain|QZXé",
                "multipart/mixed|QZX",
                "application/x-www-form-urlencoded|card=QZX%E9");

        for (String each : sent) {
            String[] parts = each.split("\\|", 2);
            hermes.post("/hooks/relay", parts[1].getBytes(ISO_8859_1), TYPE, parts[0]);
        }

        assertThat(target.await(sent.size()))
                .extracting(request -> request.header(TYPE) + "|" + new String(request.body(), ISO_8859_1))
                .containsExactlyInAnyOrderElementsOf(sent);
        assertThat(hermes.api("/events").toString()).doesNotContain("QZX");
        assertThat(found("contains=QZX")).isZero();
        hermes.post("/hooks/relay", "é".getBytes(ISO_8859_1), TYPE, "text/plain; charset=utf-8");
        hermes.post("/hooks/strict", "é".getBytes(ISO_8859_1), TYPE, "text/plain");
        hermes.awaitCount("undecodable", 2);
    }

    @Test
    void recordsAreEventsOfTheirOwn() {
        hermes.start(hook("lines", "format: JsonLines", "split: payload.items") + toOut("lines", "") + out(""));
        String[] key = {"Idempotency-Key", "k"};

        HttpResponse<String> first = hermes.post("/hooks/lines", "{\"items\": [1, 2]}\n{\n{\"items\": [3]}", key);
        JsonNode again = Endpoints.json(
                hermes.post("/hooks/lines", "{\"items\": [1, 2]}\n{\"items\": [4]}\n{\"items\": [3]}", key));

        assertThat(first.statusCode()).isEqualTo(400);
        assertThat(again.path("events")
                        .valueStream()
                        .map(each -> each.path("id").asText() + " "
                                + each.path("status").asText()))
                .containsExactly("k#0#0 duplicate", "k#0#1 duplicate", "k#1#0 accepted", "k#2#0 duplicate");
        assertThat(delivered(4)).containsExactlyInAnyOrder("1", "2", "3", "4");
        assertThat(hermes.api("/events/k%232%230").at("/envelope/text").asText())
                .isEqualTo("{\"items\": [3]}");
    }

    @Test
    void anUndecodableMessageIsReadOnceItsFormatOrCharsetIsRight() {
        String named = "event: {id: '${payload.id}'}";
        String rest = toOut("a, b, c, d, e", "body: {text: '${event_id}'}") + out("");
        hermes.start(hook("a", "", named)
                + hook("b", "", named)
                + hook("c", "format: Xml", named)
                + hook("d", "", named)
                + hook("e", "", "split: payload.all, " + named)
                + rest);
        hermes.post("/hooks/a", "{\"id\": \"plain\"}", TYPE, "text/plain");
        hermes.post("/hooks/b", "id\n中\n文".getBytes(GBK), TYPE, "text/csv");
        hermes.post("/hooks/c", "{\"id\": \"json\"}");
        hermes.post("/hooks/d", "{\"id\": \"行\"}\n".getBytes(GBK), TYPE, "application/x-ndjson");
        hermes.post("/hooks/e", "{\"all\": [{\"id\": \"x\"}]}\n{\"all\": [{\"id\": \"y\"}]}");
        hermes.awaitCount("undecodable", 5);

        hermes.apply(hook("a", "format: Json", named)
                + hook("b", "format: Auto, charset: GBK", named)
                + hook("c", "", named)
                + hook("d", "format: Auto, charset: GBK", named)
                + hook("e", "format: JsonLines", "split: payload.all, " + named)
                + rest);
        run("/replays", "{'filter': {'status': 'undecodable'}, 'reroute': true}");

        assertThat(delivered(7)).containsExactlyInAnyOrder("plain", "中", "文", "json", "行", "x", "y");
        assertThat(hermes.count("undecodable")).isZero();
        assertThat(hermes.api("/events/y").at("/envelope/text").asText())
                .contains("y")
                .doesNotContain("x");
    }

    @Test
    void whatIsHiddenInANewFormatIsNeitherShownNorFoundAndAnErasureTakesIt() {
        hermes.start(hook("xml", "format: Auto", "redact: [$.payload.orders.order.card]")
                + hook("flat", "format: Auto", "redact: [$.payload.card]")
                + hook("open", "", "")
                + hook(
                        "each",
                        "",
                        "split: payload.orders.order, event: {id: '${payload.id}'}, redact: [$.payload.card]")
                + toOut("xml, flat, open, each", "")
                + out(""));
        String orders = "<orders><order><id>a</id><card>QZX1</card><n>seen</n></order>"
                + "<order card='QZX2'><id>b</id><n>leaving</n></order></orders>";
        String parts = """
                --b
                Content-Disposition: form-data; name=card

                QZX
                --b
                Content-Disposition: form-data; name=n

                seen
                --b--
                """.replace("\n", "\r\n");
        hermes.post("/hooks/xml", orders.replace("leaving", ""), TYPE, "text/xml");
        hermes.post("/hooks/xml", "<other><!-- QZX --></other>", TYPE, "text/xml");
        hermes.post("/hooks/xml", "<orders><QZX></orders>", TYPE, "text/xml");
        hermes.post("/hooks/each", orders, TYPE, "text/xml");
        hermes.post("/hooks/each", "<orders><order><id>c</id><card>QZX</card></order></orders>", TYPE, "text/xml");
        hermes.post("/hooks/flat", parts, TYPE, "multipart/form-data; boundary=b");
        hermes.post("/hooks/flat", "card,n\nQZX,seen\nQZX", TYPE, "text/csv");
        hermes.post("/hooks/open", "<a>R&amp;D</a>", TYPE, "text/xml");
        hermes.post("/hooks/open", "a=%D6%D0&charset=GBK", TYPE, "application/x-www-form-urlencoded");
        hermes.awaitCount("succeeded", 9);

        JsonNode all = hermes.api("/events");
        assertThat(all.toString()).doesNotContain("QZX");
        all.path("items")
                .forEach(event -> assertThat(
                                hermes.api("/events/" + event.path("ref").asText())
                                        .toString())
                        .doesNotContain("QZX"));
        assertThat(found("contains=QZX")).isZero();
        assertThat(found("field=$.payload.card&value=QZX")).isZero();
        assertThat(found("field=$.payload.n&value=seen")).isEqualTo(3);
        assertThat(found("field=$.payload.a&value=R%26D")).isOne();
        assertThat(found("contains=R%26D")).isOne();
        assertThat(found("contains=" + URLEncoder.encode("中", UTF_8))).isOne();

        run("/erasures", "{'filter': {'id': 'b'}}");
        assertThat(hermes.api("/events/a").at("/envelope/text").asText())
                .contains("seen")
                .doesNotContain("leaving");
    }

    @Test
    void answersAndHandshakesKeepASendersTextAsText() throws IOException {
        target.answer(request -> Target.Answer.of(200, "{\"order\": 7}"));
        hermes.start(Yaml.secret("s", "k", "a-long-token")
                + hook(
                        "xml",
                        "respond: {status: 201, contentType: text/xml, text: '<ok>${payload.a}</ok>', headers: {X-A: '${payload.a}'}}",
                        "")
                + hook(
                        "sync",
                        "respond: {json: {id: '${event_id}', order: '${steps.send.output.order}'}}",
                        "event: {id: '${payload.id}'}")
                + Yaml.collector(
                        "open",
                        "webhook: {verify: {type: Bearer, secretRefs: [{name: s, key: k}]},"
                                + " handshake: {unsigned: true, when: \"method == 'GET' && has(query.validationToken)\", respond: {text: '${query.validationToken}'}}}")
                + Yaml.collector(
                        "shut",
                        "webhook: {verify: {type: Bearer, secretRefs: [{name: s, key: k}]},"
                                + " handshake: {when: \"payload.type == 'ping'\", respond: {status: 204}}}")
                + Yaml.route(
                        "sync",
                        "match: {collectors: [sync]}, respondAfter: Delivered, actions: [{name: send, executorRef: {name: out}}]")
                + out(""));
        String[] token = {"Authorization", "Bearer a-long-token"};

        HttpResponse<String> xml = hermes.post("/hooks/xml", "{\"a\": \"</ok>${collector}\\r\\nX: 1\"}");
        assertThat(xml.statusCode()).isEqualTo(201);
        assertThat(xml.body()).isEqualTo("<ok>&lt;/ok&gt;${collector}&#xD;&#xA;X: 1</ok>");
        assertThat(xml.headers().firstValue("X-A")).contains("</ok>${collector}%0D%0AX: 1");
        assertThat(hermes.post("/hooks/xml", "{}").body()).contains("unmatched", "respond fails at payload.a");
        assertThat(hermes.post("/hooks/xml", "{").statusCode()).isEqualTo(400);
        for (int sent = 0; sent < 2; sent++) {
            assertThat(hermes.post("/hooks/sync", "{\"id\": \"a\"}").body()).isEqualTo("{\"id\":\"a\",\"order\":7}");
        }

        assertThat(raw("GET /hooks/open?validationToken=%3Cb%3E"))
                .contains("Content-Type: text/plain", "nosniff", "sandbox")
                .endsWith("\r\n\r\n<b>");
        assertThat(raw("GET /hooks/open")).startsWith("HTTP/1.1 405");
        assertThat(hermes.post("/hooks/shut", "{\"type\": \"ping\"}").statusCode())
                .isEqualTo(401);
        assertThat(hermes.post("/hooks/shut", "{\"type\": \"ping\"}", token).statusCode())
                .isEqualTo(204);
        assertThat(hermes.post("/hooks/shut", "{}", token).statusCode()).isEqualTo(200);
        assertThat(found("collector=open") + found("collector=shut")).isOne();
    }
}
