package io.hermes.client.test;

import io.hermes.client.AgentBuilder;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.SendResult;
import java.util.ArrayList;
import java.util.List;

/** An agent for tests, which records what is sent and feeds listeners. It needs no server, database or framework. */
public final class InMemoryHermes implements AutoCloseable {
    private final HermesAgent agent;
    private final MemoryLink link;

    public InMemoryHermes() {
        this(HermesAgent.builder());
    }

    /** With the application's own mapper, source and transactions. The builder needs no endpoint or token. */
    public InMemoryHermes(AgentBuilder builder) {
        List<MemoryLink> made = new ArrayList<>();
        agent = builder.endpoints("http://hermes.invalid").token("unused").build(settings -> {
            made.add(new MemoryLink(settings));
            return made.get(0);
        });
        link = made.get(0);
    }

    /** Give it to the code under test. */
    public HermesAgent agent() {
        return agent;
    }

    /** What has been sent with success, oldest first, and each id of a topic once. */
    public List<SentEvent> sent() {
        return List.copyOf(link.sent());
    }

    public List<SentEvent> sent(String topic) {
        return sent().stream().filter(event -> event.topic().equals(topic)).toList();
    }

    /** Forgets what has been sent and delivered, and answers with success again. Listeners stay. */
    public void reset() {
        link.reset();
    }

    /** From now on, {@code send} and {@code sendAsync} give this status. */
    public void answerWith(SendResult.Status status) {
        link.answerWith(status);
    }

    /** Calls the listener of the queue and the topic on this thread, with its local retries but without their delay. */
    public Settlement deliver(String queue, String topic, Object payload) {
        return deliver(queue, HermesEvent.of(topic, payload));
    }

    /** The same with an id, a key or attributes. An id that is delivered again is that event's next attempt. */
    public Settlement deliver(String queue, HermesEvent event) {
        return deliver(queue, List.of(event)).get(0);
    }

    /** The same for an event that the application has sent, as a route to the queue would bring it back. */
    public Settlement deliver(String queue, SentEvent event) {
        return link.deliver(queue, List.of(event.written())).get(0);
    }

    /** The same for events that are ready together, as a batch listener gets them. */
    public List<Settlement> deliver(String queue, List<HermesEvent> events) {
        return link.deliver(queue, events.stream().map(link::written).toList());
    }

    @Override
    public void close() {
        agent.close();
    }
}
