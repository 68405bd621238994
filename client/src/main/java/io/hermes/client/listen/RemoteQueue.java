package io.hermes.client.listen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.client.support.Endpoint;
import io.hermes.client.support.Settings;
import io.hermes.client.support.Token;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The HTTP protocol of one queue on one runtime. */
final class RemoteQueue {
    /** The most messages in a pull, and receipts in a request. */
    static final int MOST = 1000;

    // A closing agent sees its last pull out, since abandoning it could strand messages. So pulls are short.
    private static final Duration WAIT = Duration.ofSeconds(2);

    /** What a pull gave. */
    record Pull(List<Message> messages, Duration ackTimeout) {}

    private final Endpoint endpoint;
    private final String path;
    private final Token token;
    private final Duration timeout;

    RemoteQueue(Endpoint endpoint, String name, Settings settings) {
        this.endpoint = endpoint;
        this.path = "/queues/" + name;
        this.token = settings.queueTokens().getOrDefault(name, settings.token());
        this.timeout = settings.patience().timeout();
    }

    Pull pull(int max) throws IOException {
        JsonNode answer =
                post("", Map.of("max", Math.min(max, MOST), "wait", WAIT.toSeconds() + "s"), timeout.plus(WAIT));
        List<Message> messages = new ArrayList<>();
        for (JsonNode message : answer.path("messages")) {
            byte[] body = message.has("bodyBase64")
                    ? message.path("bodyBase64").binaryValue()
                    : ((ObjectNode) message).remove("body").asText().getBytes(UTF_8);
            messages.add(new Message(message.path("receipt").asText(), message, body));
        }
        return new Pull(
                messages, Duration.ofMillis(answer.path("ackTimeoutMillis").asLong()));
    }

    /** Returns the receipts whose lease had already ended. */
    List<String> tell(Verdict verdict, List<String> receipts) throws IOException {
        List<String> stale = new ArrayList<>();
        for (int from = 0; from < receipts.size(); from += MOST) {
            ObjectNode request = Endpoint.JSON.createObjectNode();
            request.putPOJO("receipts", receipts.subList(from, Math.min(receipts.size(), from + MOST)));
            if (verdict.verb().equals("nack")) {
                request.put("reason", verdict.reason())
                        .put("message", verdict.message())
                        .put("dead", verdict.dead());
            }
            post("/" + verdict.verb(), request, timeout).path("stale").forEach(receipt -> stale.add(receipt.asText()));
        }
        return stale;
    }

    private JsonNode post(String suffix, Object request, Duration limit) throws IOException {
        byte[] body = Endpoint.JSON.writeValueAsBytes(request);
        Endpoint.Answer answer = endpoint.post(path + suffix, token, "application/json", body, limit);
        if (answer.status() != 200 || !answer.body().isObject()) {
            throw new IOException(answer.describe());
        }
        return answer.body();
    }

    @Override
    public String toString() {
        return endpoint.url() + path;
    }
}
