package io.hermes.runtime.collect.webhook;

import static io.hermes.runtime.collect.webhook.Hooks.OPEN;
import static io.hermes.runtime.collect.webhook.Hooks.member;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Receipt;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookServerTest {
    private static final String SIGNED = """
            {webhook: {verify: {type: Hmac, hmac: {header: X-Check},
                                secretRefs: [{name: hook, key: old}, {name: hook, key: new}]}}}""";

    private final Hooks hooks = new Hooks(Limits.standard());

    @AfterEach
    void stop() {
        hooks.close();
    }

    private static String sign(String secret, String body) {
        return Hashing.hmacSha256(secret.getBytes(UTF_8))
                .hashString(body, UTF_8)
                .toString();
    }

    @Test
    void aSignedRequestIsStoredWithoutItsCredentials() {
        hooks.secretsByKey.putAll(Map.of("old", "one", "new", "two\n"));
        Collector collector = hooks.serve("orders", SIGNED);

        var answer = hooks.post(
                "/hooks/orders?a=b%26c+d&token=t", "{ }", "X-Check", sign("two", "{ }"), "Cookie", "c", "X-Shop", "7");

        assertThat(answer.body()).isEqualTo("{\"id\":\"new\",\"status\":\"accepted\"}");
        var stored = hooks.intake.messages.get(0);
        assertThat(stored.body().bytes()).asString(UTF_8).isEqualTo("{ }");
        assertThat(stored.headers()).containsOnlyKeys("host", "user-agent", "x-shop", "hermes-method", "hermes-path");
        assertThat(stored.query()).isEqualTo(Map.of("a", "b&c d"));
        assertThat(collector.keysLastMatched()).isEqualTo(Map.of("hook/new", hooks.clock.instant()));
        assertThat(collector.trouble()).isEmpty();
    }

    @Test
    void aFailedCheckGets401StoresNothingAndIsCountedByReason() {
        hooks.secretsByKey.put("old", "one");
        hooks.serve("orders", SIGNED);

        var wrong = hooks.post("/hooks/orders", "{}", "X-Check", sign("other", "{}"));
        var missing = hooks.post("/hooks/orders", "{}");

        assertThat(wrong.statusCode()).isEqualTo(401);
        assertThat(wrong.headers().firstValue("Content-Type")).contains("application/problem+json");
        assertThat(wrong.headers().firstValue("WWW-Authenticate")).contains("Hmac realm=\"orders\"");
        assertThat(member(missing, "detail")).isEqualTo("The header x-check is missing.");
        assertThat(hooks.refused("orders", "wrong_credentials")).isEqualTo(1);
        assertThat(hooks.refused("orders", "missing_credentials")).isEqualTo(1);
        assertThat(hooks.intake.messages).isEmpty();
    }

    @Test
    void aCollectorWithoutAUsableSecretAsksForARetry() {
        hooks.secretsByKey.put("old", "");
        Collector collector = hooks.serve("orders", SIGNED);

        var answer = hooks.post("/hooks/orders", "{}", "X-Check", sign("one", "{}"));

        assertThat(answer.statusCode()).isEqualTo(503);
        assertThat(answer.headers().firstValue("Retry-After")).isPresent();
        assertThat(collector.trouble().orElseThrow().message()).contains("hook/old is empty", "no key \"new\"");
    }

    @ParameterizedTest
    @CsvSource({
        "DUPLICATE,200",
        "UNMATCHED,200",
        "SPOOLED,200",
        "DELIVERED,200",
        "PENDING,202",
        "UNDECODABLE,400",
        "REJECTED,422",
        "DEAD,502"
    })
    void eachReceiptHasItsStatus(Receipt.Status status, int code) {
        hooks.serve("open", OPEN);
        hooks.intake.status = status;

        var answer = hooks.post("/hooks/open", "{}");

        assertThat(answer.statusCode()).isEqualTo(code);
        assertThat((String) member(answer, code < 400 ? "status" : "reason")).isEqualToIgnoringCase(status.name());
        assertThat(member(answer, "id")).isEqualTo("new");
    }

    @Test
    void aStoreThatIsDownGets503() {
        hooks.serve("open", OPEN);
        hooks.intake.commit = CompletableFuture.failedFuture(new StoreUnavailableException("db:5432 is down"));

        var answer = hooks.post("/hooks/open", "{}");

        assertThat(answer.statusCode()).isEqualTo(503);
        assertThat(answer.headers().firstValue("Retry-After")).isPresent();
        assertThat(answer.body()).contains("store_unavailable").doesNotContain("5432");
    }

    @Test
    void aBatchGetsAReceiptForEachEventAndTheStatusOfTheWorst() {
        hooks.serve("open", OPEN);
        String good = "{\"specversion\":\"1.0\",\"id\":\"1\",\"source\":\"s\",\"type\":\"t\"}";
        String[] batch = {"Content-Type", "application/cloudevents-batch+json"};

        assertThat(hooks.post("/hooks/open", "[]", batch).body()).isEqualTo("{\"events\":[]}");
        assertThat(hooks.post("/hooks/open", "[" + good + "]", batch).body())
                .isEqualTo("{\"events\":[{\"id\":\"1\",\"status\":\"accepted\"}]}");
        var mixed = hooks.post("/hooks/open", "[" + good + ",{\"id\":\"2\"}]", batch);
        assertThat(mixed.statusCode()).isEqualTo(400);
        assertThat(mixed.body())
                .contains("{\"id\":\"1\",\"status\":\"accepted\"},{\"id\":\"2\",\"status\":\"undecodable\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16_384, 16_385, 5_000_000})
    void bodiesArriveByteForByteHoweverTheyAreFramed(int size) {
        hooks.serve("open", OPEN);
        byte[] body = new byte[size];
        new Random(size).nextBytes(body);

        hooks.post("/hooks/open", body).join();
        hooks.send(hooks.to("/hooks/open").POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))))
                .join();
        hooks.send(hooks.to("/hooks/open/").expectContinue(size > 0).PUT(BodyPublishers.ofByteArray(body)))
                .join();

        assertThat(hooks.intake.messages)
                .hasSize(3)
                .allSatisfy(message -> assertThat(message.body().bytes()).isEqualTo(body));
        await().until(() -> hooks.bytesHeld() == 0);
    }

    @Test
    void pipelinedRequestsAreEachAnswered() throws Exception {
        hooks.serve("open", OPEN);
        try (Socket socket =
                hooks.begin("POST /hooks/open HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nhi".repeat(3))) {
            for (int i = 0; i < 3; i++) {
                assertThat(Hooks.answerOn(socket)).startsWith("HTTP/1.1 200");
            }
        }
    }

    @Test
    void aQueryAndHeadersMayHoldWhatSendersDoNotEscape() throws Exception {
        hooks.serve("open", OPEN);
        try (Socket socket =
                hooks.begin("POST /hooks/open?a[0]=x|y&b=汉%26 HTTP/1.1\r\nHost: h\r\nX-Name: Zoë\r\n\r\n")) {
            assertThat(Hooks.answerOn(socket)).startsWith("HTTP/1.1 200");
        }

        assertThat(hooks.intake.messages.get(0).query()).isEqualTo(Map.of("a[0]", "x|y", "b", "汉&"));
        assertThat(hooks.intake.messages.get(0).headers()).containsEntry("x-name", "Zoë");
    }

    @Test
    void wrongPathsAndMethodsAreRefused() {
        hooks.serve("open", OPEN);

        assertThat(member(hooks.post("/hooks/shut", "{}"), "detail"))
                .isEqualTo("No collector serves the path /hooks/shut.");
        assertThat(hooks.send(hooks.to("/hooks/open").GET()).join().statusCode())
                .isEqualTo(405);
        assertThat(hooks.intake.messages).isEmpty();
    }

    @Test
    void aReplacedCollectorLeavesItsPathToTheNewOne() {
        Collector first = hooks.serve("open", OPEN);
        Collector second = hooks.serve("open", OPEN);

        first.close();
        assertThat(hooks.post("/hooks/open", "{}").statusCode()).isEqualTo(200);
        second.close();
        assertThat(hooks.post("/hooks/open", "{}").statusCode()).isEqualTo(404);
    }

    @Test
    void aMountedHandlerServesItsPrefix() {
        hooks.server.mount("/queues", exchange -> exchange.getResponseSender().send(exchange.getRelativePath()));

        assertThat(hooks.post("/queues/mail/pull", "").body()).isEqualTo("/mail/pull");
    }

    @Test
    void whileDrainingRequestsAreServedAndConnectionsEnd() {
        hooks.serve("open", OPEN);
        hooks.server.drain();

        var answer = hooks.post("/hooks/open", "{}");

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Connection")).contains("close");
    }

    @Test
    void closingRefusesNewRequestsAndFinishesThoseInProgress() {
        hooks.serve("open", OPEN);
        hooks.intake.commit = new CompletableFuture<>();
        var waiting = hooks.post("/hooks/open", new byte[1]);
        await().until(() -> hooks.intake.messages.size() == 1);

        var closed = CompletableFuture.runAsync(hooks.server::close, task -> new Thread(task).start());
        await().until(() -> hooks.post("/elsewhere", "").statusCode() == 503);
        hooks.intake.commit.complete(null);

        assertThat(waiting.join().statusCode()).isEqualTo(200);
        closed.join();
    }
}
