package io.hermes.runtime.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.engine.CallResult.Kind;
import io.hermes.rules.event.Json;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Plays the targets and consumers of a real runtime. It holds each call until it is told the answer. */
final class RealCalls implements AutoCloseable {
    /** A call that waits for its answer. */
    record OpenCall(String executor, List<Call.Item> items, Responder responder) {}

    interface Responder {
        /** Says whether the runtime will hear of it. */
        boolean answer(Kind result, byte[] body);
    }

    private final Target target = new Target();
    private final ConcurrentLinkedQueue<OpenCall> arrived = new ConcurrentLinkedQueue<>();
    private final Endpoints runtime;

    RealCalls(Endpoints runtime) {
        this.runtime = runtime;
        target.answer(this::hold);
    }

    String url() {
        return target.url();
    }

    /** The next call that has arrived at a target, or else the next message that one of these rules' queues gives. */
    Optional<OpenCall> next(Config config) {
        return Optional.ofNullable(arrived.poll())
                .or(() -> config.executors().stream()
                        .filter(executor -> executor.has(ExecutorConfig.Trait.QUEUE))
                        .flatMap(queue -> pull(queue.name()).stream())
                        .findFirst());
    }

    private Target.Answer hold(Target.Request request) throws InterruptedException {
        Object body = Json.read(request.body());
        List<Call.Item> items = body instanceof List<?> batch
                ? batch.stream()
                        .map(item -> (Map<?, ?>) item)
                        .map(item -> Call.Item.of((Map<?, ?>) item.get("body"), (String) item.get("idempotency_key")))
                        .toList()
                : List.of(Call.Item.of((Map<?, ?>) body, request.header("Idempotency-Key")));
        BlockingQueue<Target.Answer> answer = new ArrayBlockingQueue<>(1);
        arrived.add(new OpenCall(
                request.uri().getPath().substring(1),
                items,
                (result, text) -> answer.add(Target.Answer.of(status(result), new String(text, UTF_8)))));
        return answer.take();
    }

    /** A server that is up cannot refuse connections, so a gateway's error stands in for that. */
    private static int status(Kind result) {
        return switch (result) {
            case SUCCEEDED -> 200;
            case REFUSED -> 400;
            case THROTTLED -> 429;
            case ERROR -> 500;
            default -> 504;
        };
    }

    private Optional<OpenCall> pull(String queue) {
        return post(queue, "{}").path("messages").valueStream().findFirst().map(message -> {
            var body = (Map<?, ?>) Json.read(message.path("body").asText().getBytes(UTF_8));
            var item = Call.Item.of(body, message.path("idempotencyKey").asText());
            return new OpenCall(queue, List.of(item), (result, text) -> settle(queue, message.path("receipt"), result));
        });
    }

    private boolean settle(String queue, JsonNode receipt, Kind result) {
        boolean isAway = result.compareTo(Kind.NO_ANSWER) >= 0;
        if (result == Kind.SUCCEEDED) {
            post(queue + "/ack", "{\"receipts\": [" + receipt + "]}");
        } else if (!isAway) {
            post(queue + "/nack", "{\"receipts\": [" + receipt + "], \"dead\": " + (result == Kind.REFUSED) + "}");
        }
        return !isAway;
    }

    private JsonNode post(String path, String json) {
        var response = runtime.post("/queues/" + path, json, "Authorization", "Bearer " + ConfigCompiler.QUEUE_TOKEN);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Endpoints.json(response);
    }

    @Override
    public void close() {
        target.close();
    }
}
