package io.hermes.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.bench.web.WebBench.Case;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.testkit.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;

/** Decodes and parses the same order lines in each format. A step is one body, however many records it holds. */
final class Formats {
    private static final String NOTE = "a line of an order, as long as such lines tend to be in a shop";

    private Formats() {}

    static List<Case> cases(byte[] json, int size) throws IOException {
        int lines = size / 100;
        var deflated = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(deflated)) {
            out.write(json);
        }
        String form = "sku=sku-1&count=2&note=%s&";
        String parts = ("--b\r\nContent-Disposition: form-data; name=note\r\n\r\n" + NOTE + "\r\n").repeat(lines - 1);
        String xml = "<item count=\"2\"><sku>sku-1</sku><note>" + NOTE + "</note></item>";
        String chinese = URLEncoder.encode("订单中的一行，和商店里一样", Charset.forName("GBK"));
        return List.of(
                reading("json", size, "", json, Map.of("content-type", "application/json")),
                reading("json-as-text", size, "format: Json", json, Map.of("content-type", "text/plain")),
                reading(
                        "deflate",
                        size,
                        "",
                        deflated.toByteArray(),
                        Map.of("content-type", "application/json", "content-encoding", "deflate")),
                typed(
                        "json-lines",
                        size,
                        "application/x-ndjson",
                        ("{\"sku\":\"sku-1\",\"count\":2,\"note\":\"" + NOTE + "\"}\n").repeat(lines)),
                typed("csv", size, "text/csv", "sku,count,note\n" + ("sku-1,2,\"" + NOTE + "\"\n").repeat(lines)),
                typed("xml", size, "application/xml", "<order>" + xml.repeat(lines) + "</order>"),
                typed("multipart", size, "multipart/form-data; boundary=b", parts + "--b--\r\n"),
                typed(
                        "form",
                        size,
                        "application/x-www-form-urlencoded",
                        form.formatted(URLEncoder.encode(NOTE, UTF_8)).repeat(lines)),
                typed(
                        "form-gbk",
                        size,
                        "application/x-www-form-urlencoded; charset=GBK",
                        form.formatted(chinese).repeat(lines)),
                typed("text", size, "text/plain", "x".repeat(size)));
    }

    private static Case typed(String kind, int size, String contentType, String body) {
        return reading(kind, size, "format: Auto", body.getBytes(UTF_8), Map.of("content-type", contentType));
    }

    private static Case reading(String kind, int size, String settings, byte[] body, Map<String, String> headers) {
        var spec = Rules.parse(Yaml.collector("in", "webhook: {verify: {type: None}, " + settings + "}"))
                .collector("in")
                .orElseThrow();
        var webhook = new Webhook(spec, Secrets.NONE);
        WebhookRequest request = WebhookRequest.of("POST", "https://hermes/in", headers, body);
        return new Case("format-" + kind, size, () -> {
            for (Message message : webhook.decode(request)) {
                if (message.problem() != null || message.body().problem().isPresent()) {
                    throw new IllegalStateException(kind + " was not read: " + message);
                }
            }
            return 1;
        });
    }
}
