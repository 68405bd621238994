package io.hermes.spring;

import io.hermes.client.HermesAgent;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator {@code hermes}. Boot 4 has moved its types to another package. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "management.health.hermes.enabled", matchIfMissing = true)
class HealthConfiguration {
    private static final String TROUBLES = "troubles";

    private static Map<String, Object> details(HermesAgent agent) {
        List<String> troubles = agent.troubles();
        return troubles.isEmpty() ? Map.of() : Map.of(TROUBLES, troubles);
    }

    private static String status(Map<String, Object> details) {
        return details.containsKey(TROUBLES) ? "DOWN" : "UP";
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    static class Boot3 {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator hermesHealthIndicator(HermesAgent agent) {
            return () -> {
                Map<String, Object> details = details(agent);
                return org.springframework.boot.actuate.health.Health.status(status(details))
                        .withDetails(details)
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnMissingClass("org.springframework.boot.actuate.health.HealthIndicator")
    static class Boot4 {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator hermesHealthIndicator(HermesAgent agent) {
            return () -> {
                Map<String, Object> details = details(agent);
                return org.springframework.boot.health.contributor.Health.status(status(details))
                        .withDetails(details)
                        .build();
            };
        }
    }
}
