package io.hermes.runtime.collect.webhook;

import io.hermes.rules.webhook.Refusal;
import io.hermes.runtime.observe.Outcomes;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.undertow.server.HttpServerExchange;
import java.util.Map;

/** Counts refusals and tells their senders. They are not logged, because anyone can cause them. */
final class Refusals {
    private final Meter.MeterProvider<Counter> counters;

    private final Outcomes outcomes;

    Refusals(MeterRegistry registry, Outcomes outcomes) {
        this.outcomes = outcomes;
        this.counters = Counter.builder("hermes.refused")
                .description("Webhook requests that were turned away")
                .withRegistry(registry);
    }

    void send(HttpServerExchange exchange, String collector, Refusal refusal, Map<String, String> headers) {
        counters.withTags("collector", collector, "reason", refusal.reason().label())
                .increment();
        outcomes.refused(collector, refusal.reason());
        if (exchange.getConnection().isOpen()) {
            Answer.of(refusal, headers).send(exchange);
        }
    }
}
