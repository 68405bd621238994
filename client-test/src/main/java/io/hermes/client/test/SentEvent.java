package io.hermes.client.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hermes.client.PayloadMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** An event that the application has sent, as Hermes would have got it. */
public final class SentEvent {
    private final CloudEvent event;
    private final boolean transactional;
    private final PayloadMapper mapper;

    SentEvent(CloudEvent event, boolean transactional, PayloadMapper mapper) {
        this.event = event;
        this.transactional = transactional;
        this.mapper = mapper;
    }

    CloudEvent written() {
        return event;
    }

    public String id() {
        return event.id();
    }

    public String topic() {
        return event.topic();
    }

    /** Empty if it has none. */
    public String key() {
        return event.key();
    }

    public Map<String, String> attributes() {
        return event.attributes();
    }

    public boolean isTransactional() {
        return transactional;
    }

    public byte[] body() {
        return event.body().clone();
    }

    public String text() {
        return new String(event.body(), UTF_8);
    }

    /** Reads the body back with the agent's mapper. */
    public <T> T payload(Class<T> type) {
        try {
            return type.cast(requireNonNull(mapper.read(event.body(), type)));
        } catch (IOException e) {
            throw new UncheckedIOException(this + " is no " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return topic() + " " + text();
    }
}
