package io.hermes.spring;

import io.hermes.client.Backlog;
import io.hermes.client.HermesAgent;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.ObservationRegistry;
import java.util.function.ToDoubleFunction;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.util.function.SingletonSupplier;

/** Metrics and traces, where the application has Micrometer. Both look their beans up late, which spares a cycle. */
@Configuration(proxyBeanMethods = false)
class MetricsConfiguration {
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    HermesAgentCustomizer hermesObservations(ObjectProvider<ObservationRegistry> registries) {
        return builder -> builder.observer(new Observations(
                SingletonSupplier.of(() -> registries.getIfUnique(() -> ObservationRegistry.NOOP))::obtain));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Gauges {
        @Bean
        MeterBinder hermesBacklog(ObjectProvider<HermesAgent> agents) {
            return registry -> {
                gauge(registry, "hermes.buffer.memory", "bytes", agents, Backlog::memoryBytes);
                gauge(registry, "hermes.buffer.disk", "bytes", agents, Backlog::diskBytes);
                gauge(registry, "hermes.outbox.waiting", "rows", agents, Backlog::outboxRows);
                gauge(registry, "hermes.outbox.refused", "rows", agents, Backlog::refusedRows);
            };
        }

        private static void gauge(
                MeterRegistry registry,
                String name,
                String unit,
                ObjectProvider<HermesAgent> agents,
                ToDoubleFunction<Backlog> part) {
            Gauge.builder(name, () -> part.applyAsDouble(agents.getObject().backlog()))
                    .baseUnit(unit)
                    .register(registry);
        }
    }
}
