package io.hermes.spring;

import static java.util.Objects.requireNonNull;

import io.hermes.client.AgentObserver;
import io.hermes.client.Delivery;
import io.hermes.client.HermesEvent;
import io.hermes.client.SendResult;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes each send and each listener's call an observation, of which Micrometer makes a timer and a span. */
record Observations(Supplier<ObservationRegistry> registry) implements AgentObserver {
    private static final String TRACEPARENT = "traceparent";

    @Override
    public Sending sending(HermesEvent event, Way way) {
        Map<String, String> headers = new HashMap<>();
        Observation observation = Observation.createNotStarted("hermes.send", () -> carrying(headers), registry.get())
                .contextualName("send " + event.topic())
                .lowCardinalityKeyValue("way", lower(way))
                // Topics may be as many as customers, so they are no tag of a metric.
                .highCardinalityKeyValue("topic", event.topic())
                .highCardinalityKeyValue("event.id", event.id())
                .lowCardinalityKeyValue("status", "none")
                .start();
        String trace = headers.get(TRACEPARENT);
        HermesEvent traced = trace == null || event.attributes().containsKey(TRACEPARENT)
                ? event
                : event.withAttribute(TRACEPARENT, trace);
        return new Sending() {
            @Override
            public HermesEvent event() {
                return traced;
            }

            @Override
            public void ended(SendResult.Status status) {
                observation.lowCardinalityKeyValue("status", lower(status)).stop();
            }

            @Override
            public void threw(Throwable failure) {
                observation.error(failure).stop();
            }
        };
    }

    private static SenderContext<Map<String, String>> carrying(Map<String, String> headers) {
        var context = new SenderContext<Map<String, String>>(
                (carrier, name, value) -> headers.put(name, value), Kind.PRODUCER);
        context.setCarrier(headers);
        return context;
    }

    /** A batch has many traces, and continues none of them. */
    @Override
    public Optional<Throwable> listening(String queue, List<? extends Delivery<?>> deliveries, Invocation invocation) {
        Observation observation = Observation.createNotStarted(
                        "hermes.listener",
                        () -> {
                            var context = new ReceiverContext<Map<String, String>>(Map::get, Kind.CONSUMER);
                            context.setCarrier(
                                    deliveries.size() == 1 ? deliveries.get(0).headers() : Map.of());
                            return context;
                        },
                        registry.get())
                .contextualName("process " + queue)
                .lowCardinalityKeyValue("queue", queue);
        return requireNonNull(observation.observe(() -> {
            Optional<Throwable> thrown = invocation.run();
            thrown.ifPresent(observation::error);
            return thrown;
        }));
    }

    @Override
    public void failed(SendResult result) {
        Observation.createNotStarted("hermes.failed", registry.get())
                .lowCardinalityKeyValue("status", lower(result.status()))
                .start()
                .stop();
    }

    private static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
