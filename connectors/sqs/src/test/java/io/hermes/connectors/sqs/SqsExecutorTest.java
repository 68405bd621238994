package io.hermes.connectors.sqs;

import static io.hermes.connectors.sqs.Queues.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Target;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SqsExecutorTest {
    private final Rig rig = Queues.rig();

    @AfterEach
    void close() {
        rig.close();
    }

    private Executor executor(String queue, String more) {
        return rig.executor("{" + Flows.with(SQS.executor(queue), more) + "}");
    }

    private Call call(byte[] body) {
        return rig.call(Message.of(Body.of(body, "application/octet-stream")));
    }

    private static Call with(Call call, Map<String, String> headers, Call.Turn turn) {
        return new Call(
                call.ref(),
                call.event(),
                call.scope(),
                call.route(),
                call.action(),
                call.attempt(),
                call.idempotencyKey(),
                call.timeout(),
                call.body(),
                call.text(),
                call.params(),
                headers,
                call.answerRoom(),
                call.json(),
                call.reads(),
                call.withoutCredentials(),
                turn);
    }

    @Test
    void aFifoQueueGetsTheKeyAsItsGroupAndARetryOnlyOnce() throws Exception {
        String queue = SQS.newFifoQueue();
        Executor executor = executor(queue, "key: '${payload.key}'");
        List<Call> calls = Stream.of("order-7", "", "华东 1")
                .map(key -> rig.call("{\"key\":\"" + key + "\"}"))
                .toList();

        assertThat(Rig.run(executor, calls)).map(Rig::verdict).containsOnly("SUCCEEDED");
        assertThat(Rig.run(executor, calls)).map(Rig::verdict).containsOnly("SUCCEEDED");

        assertThat(SQS.read(queue))
                .map(message -> message.key().replaceAll("[0-9a-f]{64}", "HASH"))
                .containsExactlyInAnyOrder("order-7", "hermes", "sha256:HASH");
    }

    @Test
    void largeMessagesAreDividedAmongRequestsAndWhatSqsForbidsFailsAlone() throws Exception {
        String queue = SQS.newTopic();
        byte[] large = "x".repeat(600_000).getBytes(UTF_8);

        List<Outcome> outcomes = Rig.run(
                executor(queue, "headers: {}"),
                List.of(
                        call(large),
                        call(new byte[] {'a', 1}),
                        call(new byte[] {(byte) 0xff}),
                        call(new byte[0]),
                        call("x".repeat(1 << 20).getBytes(UTF_8)),
                        call("a\uFFFF".getBytes(UTF_8)),
                        rig.call("{}", "headers.note", "bell \u0007"),
                        call("\t😀\r\n".getBytes(UTF_8)),
                        call(large)));

        assertThat(outcomes.subList(1, 7)).map(Rig::verdict).containsOnly("FAILED MessageRefused");
        assertThat(outcomes.get(1).message()).contains("binaryBodies: Base64");
        assertThat(outcomes.get(4).message()).contains("SQS takes 1048576");
        assertThat(new String(outcomes.get(0).output(), UTF_8)).contains("\"queue\":\"" + queue + "\",\"messageId\":");
        assertThat(SQS.read(queue))
                .map(Published::body)
                .containsExactlyInAnyOrder(large, large, "\t😀\r\n".getBytes(UTF_8));
    }

    @Test
    void aBinaryBodyAndMoreHeadersThanSqsHasRoomForReachACollector() throws Exception {
        String queue = SQS.newTopic();
        byte[] body = {0, (byte) 0xff, 'a'};
        Map<String, String> own = Map.of("Hermes-Hops", "3", "Hermes-Attempt", "1", "traceparent", "00-ab");
        Executor executor =
                executor(queue, "binaryBodies: Base64, headers: {a: a, b: b, c: c, d: d, e: e, f: f, g: g}");

        assertThat(Rig.verdict(Rig.run(executor, with(call(body), own, null)))).isEqualTo("SUCCEEDED");

        Message received = Queues.take(SQS.collector(queue), 1).get(0);
        assertThat(received.body()).isEqualTo(Body.of(body, "application/octet-stream"));
        assertThat(received.headers())
                .containsAllEntriesOf(
                        Map.of("g", "g", "hermes-hops", "3", "traceparent", "00-ab", "idempotency-key", "k1"))
                .doesNotContainKeys("hermes-headers", "content-transfer-encoding");
    }

    /** ElasticMQ never fails only a part of a request, so this server fails each message whose body is an error's code. */
    private static Target.Answer failByBody(Target.Request request) {
        List<Object> sent = new ArrayList<>();
        List<Object> failed = new ArrayList<>();
        if (request.header("X-Amz-Target").endsWith("GetQueueAttributes")) {
            return Target.Answer.of(400, "{\"__type\":\"com.amazon.coral.service#AccessDeniedException\"}");
        }
        for (Object each : (List<?>) ((Map<?, ?>) Json.read(request.body())).get("Entries")) {
            Map<?, ?> entry = (Map<?, ?>) each;
            String body = (String) entry.get("MessageBody");
            if (body.equals("whole")) {
                return Target.Answer.of(400, "{\"__type\":\"com.amazonaws.sqs#InvalidMessageContents\"}");
            } else if (body.startsWith("ok")) {
                sent.add(Map.of("Id", entry.get("Id"), "MessageId", "m"));
            } else {
                failed.add(Map.of("Id", entry.get("Id"), "Code", body, "Message", "no", "SenderFault", false));
            }
        }
        return Target.Answer.of(200, Json.text(Map.of("Successful", sent, "Failed", failed)));
    }

    @Test
    void eachMessageOfARequestHasItsOwnOutcomeAndNonePassesAFailedOneOfItsKey() {
        try (var server = new Target()) {
            server.answer(SqsExecutorTest::failByBody);
            Executor executor =
                    rig.executor("{sqs: {queueUrl: '%s/1/q.fifo', %s}}".formatted(server.url(), SQS.login()));
            Function<String, Call> call = body -> call(body.getBytes(UTF_8));
            var turn = new Call.Turn(1, false);

            List<Outcome> outcomes = Rig.run(
                    executor,
                    List.of(
                            with(call.apply("InternalError"), Map.of(), turn),
                            with(call.apply("ok but behind"), Map.of(), turn),
                            call.apply("InvalidParameterValue"),
                            call.apply("KMS.AccessDeniedException"),
                            call.apply("ok")));

            assertThat(outcomes)
                    .map(Rig::verdict)
                    .containsExactly(
                            "RETRY BrokerError",
                            Rig.verdict(Outcome.HELD_BACK),
                            "FAILED MessageRefused",
                            "RETRY AccessDenied",
                            "SUCCEEDED");
            assertThat(server.requests()).noneMatch(request -> request.text().contains("behind"));
            assertThat(Rig.run(executor, List.of(call.apply("whole"), call.apply("ok"))))
                    .map(Rig::verdict)
                    .containsExactly("FAILED MessageRefused", "SUCCEEDED");
            assertThat(executor.trouble()).as("a user that may only send").isEmpty();
        }
    }
}
