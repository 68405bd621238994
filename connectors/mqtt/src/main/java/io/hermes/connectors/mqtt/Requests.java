package io.hermes.connectors.mqtt;

import io.netty.channel.Channel;
import io.netty.handler.codec.mqtt.MqttMessage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The packets of one connection that await an answer: no more at once than the server allows. For its thread alone. */
final class Requests {
    private static final int LAST_ID = 0xffff;

    /** A packet, which is made once it has an id. */
    record Request(IntFunction<MqttMessage> packet, CompletableFuture<MqttMessage> answer) {}

    private final Queue<Request> waiting = new ArrayDeque<>();
    private final Map<Integer, Request> sent = new HashMap<>();
    private int lastId;

    void add(List<Request> requests) {
        waiting.addAll(requests);
    }

    void send(Channel channel, int window) {
        while (sent.size() < window && !waiting.isEmpty()) {
            Request next = waiting.remove();
            if (!next.answer().isCancelled()) {
                do {
                    lastId = lastId % LAST_ID + 1;
                } while (sent.putIfAbsent(lastId, next) != null);
                var unused = channel.write(next.packet().apply(lastId), channel.voidPromise());
            }
        }
        channel.flush();
    }

    void answered(int id, MqttMessage answer) {
        Request request = sent.remove(id);
        if (request != null) {
            request.answer().complete(answer);
        }
    }

    void fail(Throwable cause) {
        Stream.concat(sent.values().stream(), waiting.stream())
                .forEach(request -> request.answer().completeExceptionally(cause));
        sent.clear();
        waiting.clear();
    }
}
