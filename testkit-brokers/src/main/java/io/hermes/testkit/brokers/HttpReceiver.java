package io.hermes.testkit.brokers;

import java.util.List;
import java.util.Map;

/** An HTTPS server. A topic is the last step of a path. */
public final class HttpReceiver extends Receiver {
    public HttpReceiver() {
        super("WebServer");
    }

    @Override
    public String executor(String topic) {
        return "http: {url: \"https://127.0.0.1:%d/%s\", %s, auth: {bearer: {tokenSecretRef: %s}}}"
                .formatted(port, topic, credentials.tls(), credentials.ref("password"));
    }

    @Override
    public String executor(String topic, Map<String, String> headers) {
        List<String> entries = headers.entrySet().stream()
                .map(header -> "{name: '%s', value: %s}".formatted(header.getKey(), header.getValue()))
                .toList();
        return Flows.with(executor(topic), "headers: " + entries);
    }

    @Override
    public String topicParams(String topic) {
        return "path: \"/" + topic + "\", ";
    }

    @Override
    public String reason(Fault fault) {
        return switch (fault) {
            case LOCKED_OUT -> "HTTP 401";
            case TOPIC_MISSING -> "HTTP 404";
            case REFUSED -> "HTTP 413";
            case BAD_TOPIC -> "HTTP 400";
            case UNREACHABLE -> "ConnectionFailed";
        };
    }
}
