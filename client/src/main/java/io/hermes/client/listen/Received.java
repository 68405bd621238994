package io.hermes.client.listen;

import io.hermes.client.Delivery;
import java.util.List;
import java.util.Map;

/** A message whose payload could be read, in the hands of a listener. */
record Received(Message message, Object payload, Call call) implements Delivery<Object> {
    @Override
    public byte[] body() {
        return message.body();
    }

    @Override
    public String id() {
        return message.ofSender("id");
    }

    @Override
    public String topic() {
        return message.text("type");
    }

    @Override
    public String source() {
        return message.ofSender("source");
    }

    @Override
    public String key() {
        return message.text("key");
    }

    @Override
    public int attempt() {
        return message.attempt();
    }

    @Override
    public String idempotencyKey() {
        return message.text("idempotencyKey");
    }

    @Override
    public Map<String, String> headers() {
        return message.texts("headers");
    }

    @Override
    public Map<String, String> attributes() {
        return message.texts("attributes");
    }

    @Override
    public void ack() {
        call.ack(message);
    }

    @Override
    public void nack(String why) {
        call.settle(List.of(message), Verdict.nack("Nacked", why, false));
    }

    @Override
    public void reject(String why) {
        call.settle(List.of(message), Verdict.nack("Rejected", why, true));
    }

    @Override
    public String toString() {
        return "event " + id() + " of topic " + topic();
    }
}
