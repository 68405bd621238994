package io.hermes.runtime.collect.webhook;

import static io.hermes.runtime.collect.webhook.Hooks.OPEN;
import static io.hermes.runtime.collect.webhook.Hooks.answerOn;
import static io.hermes.runtime.collect.webhook.Hooks.member;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final int MI = 1 << 20;
    private static final String SMALL = "{webhook: {maxBodySize: 100Ki, verify: {type: None}}}";
    private static final String POST = "POST /hooks/open HTTP/1.1\r\nHost: h\r\n";

    private Hooks hooks;

    private void start(int connections, Duration patience) {
        hooks = new Hooks(new Limits(12 * MI, connections, patience));
        hooks.serve("open", OPEN);
    }

    private void start() {
        start(100, Duration.ofMinutes(1));
    }

    @AfterEach
    void stop() {
        hooks.intake.commit.complete(null);
        await("every byte is given back").until(() -> hooks.bytesHeld() == 0);
        hooks.close();
    }

    private static byte[] gzipOfZeros(int size) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(new byte[size]);
        }
        return bytes.toByteArray();
    }

    @Test
    void aBodyMayBeExactlyAsLargeAsTheLimitBeforeAndAfterGzip() throws Exception {
        start();
        hooks.serve("small", SMALL);
        for (int size : List.of(102_400, 102_401)) {
            var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[size]));
            assertThat(List.of(
                            hooks.post("/hooks/small", new byte[size]).join(),
                            hooks.send(hooks.to("/hooks/small").POST(chunked)).join(),
                            hooks.post("/hooks/small", gzipOfZeros(size), "Content-Encoding", "gzip")
                                    .join()))
                    .extracting(HttpResponse::statusCode)
                    .containsOnly(size == 102_400 ? 200 : 413);
        }
        assertThat(hooks.refused("small", "body_too_large")).isEqualTo(3);
    }

    @Test
    void aBodyThatIsDeclaredTooLargeIsRefusedBeforeItIsSent() throws Exception {
        start();
        for (String expect : List.of("", "Expect: 100-continue\r\n")) {
            try (Socket socket = hooks.begin(POST + expect + "Content-Length: 99999999999\r\n\r\n")) {
                assertThat(answerOn(socket)).startsWith("HTTP/1.1 413").contains("this is 99999999999 bytes");
            }
        }
    }

    @Test
    void aSenderThatWritesEverythingBeforeItReadsStillLearnsWhyItWasRefused() throws Exception {
        start();
        try (Socket socket = hooks.begin(POST + "Content-Length: " + 30 * MI + "\r\n\r\n")) {
            socket.getOutputStream().write(new byte[30 * MI]);

            assertThat(answerOn(socket)).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void aFloodedCollectorGets503AndLeavesRoomForOthersAndRecovers() throws Exception {
        start();
        hooks.serve("other", OPEN);
        hooks.intake.commit = new CompletableFuture<>();
        List<CompletableFuture<HttpResponse<String>>> held = new ArrayList<>();
        for (String path : List.of("/hooks/open", "/hooks/open")) {
            held.add(hooks.post(path, new byte[MI]));
            await().until(() -> hooks.intake.messages.size() == held.size());
        }

        var plain = hooks.post("/hooks/open", new byte[MI]).join();
        var inflating = hooks.post("/hooks/open", gzipOfZeros(MI), "Content-Encoding", "gzip")
                .join();
        held.add(hooks.post("/hooks/other", new byte[MI]));
        await().until(() -> hooks.intake.messages.size() == 3);
        hooks.intake.commit.complete(null);

        assertThat(member(plain, "reason")).isEqualTo("overloaded");
        assertThat(plain.headers().firstValue("Retry-After")).contains("1");
        assertThat(inflating.statusCode()).isEqualTo(503);
        assertThat(held)
                .allSatisfy(answer -> assertThat(answer.join().statusCode()).isEqualTo(200));
        await().until(() -> hooks.bytesHeld() == 0);
        assertThat(hooks.post("/hooks/open", new byte[3 * MI]).join().statusCode())
                .isEqualTo(200);
    }

    @Test
    void aPromiseOfBytesTakesLittleOfTheBudgetAndHangingUpReturnsIt() throws Exception {
        start();
        try (Socket silent = hooks.begin(POST + "Content-Length: " + 11 * MI + "\r\n\r\n")) {
            await().until(() -> hooks.bytesHeld() > 0);

            assertThat(hooks.post("/hooks/open", new byte[3 * MI]).join().statusCode())
                    .isEqualTo(200);
            assertThat(silent.getInputStream().available()).isZero();
        }
        await().until(() -> hooks.bytesHeld() == 0);
        assertThat(hooks.intake.messages).hasSize(1);
    }

    @Test
    void aBodyIsWeighedByWhatItTakesOnceParsed() {
        start();
        String emptyObjects = "[" + "{},".repeat(MI / 3) + "{}]";

        assertThat(member(hooks.post("/hooks/open", emptyObjects), "detail"))
                .asString()
                .contains("give Hermes more memory");
        assertThat(hooks.post("/hooks/open", "[\"\\\"" + emptyObjects + "\"]").statusCode())
                .isEqualTo(200);
    }

    @Test
    void slowSendersAreCutOff() throws Exception {
        start(100, Duration.ofMillis(300));
        try (Socket inBody = hooks.begin(POST + "Content-Length: 100\r\n\r\nabc");
                Socket inHeaders = hooks.begin(POST)) {
            assertThat(answerOn(inBody)).startsWith("HTTP/1.1 408").contains("Only 3 bytes");
            assertThat(answerOn(inHeaders)).isEmpty();
        }
        assertThat(hooks.intake.messages).isEmpty();
    }

    @Test
    void largeHeadersAreRefused() {
        start();

        assertThat(hooks.post("/hooks/open", "{}", "X-Large", "x".repeat(30_000))
                        .statusCode())
                .isEqualTo(200);
        assertThat(hooks.post("/hooks/open", "{}", "X-Large", "x".repeat(33_000))
                        .statusCode())
                .isEqualTo(431);
    }

    @Test
    void aConnectionThatHasIdledForLongMakesRoomButABusyOneDoesNot() throws Exception {
        start(1, Duration.ofMinutes(1));
        String request = POST + "Content-Length: 0\r\n\r\n";
        hooks.intake.commit = new CompletableFuture<>();
        try (Socket first = hooks.begin(request)) {
            await().until(() -> hooks.intake.messages.size() == 1);
            hooks.clock.advance(Limits.IDLE_WHEN_FULL);
            assertThat(hooks.post("/hooks/open", "{}").statusCode()).isEqualTo(503);
            hooks.intake.commit.complete(null);
            assertThat(answerOn(first)).startsWith("HTTP/1.1 200");

            await().until(() -> {
                hooks.clock.advance(Limits.IDLE_WHEN_FULL);
                return hooks.post("/hooks/open", "{}").statusCode() == 200;
            });

            assertThat(answerOn(first)).isBlank();
        }
    }

    @Test
    void oneConnectionTooManyIsToldSo() throws Exception {
        start(2, Duration.ofMinutes(1));
        String request = POST + "Content-Length: 0\r\n\r\n";
        try (Socket first = hooks.begin(request);
                Socket second = hooks.begin(request)) {
            assertThat(List.of(answerOn(first), answerOn(second))).allMatch(text -> text.startsWith("HTTP/1.1 200"));
            try (Socket third = hooks.begin(request)) {
                assertThat(answerOn(third)).startsWith("HTTP/1.1 503").contains("Retry-After", "too_many_connections");
            }
        }
        await().until(() -> hooks.post("/hooks/open", "{}").statusCode() == 200);
    }
}
