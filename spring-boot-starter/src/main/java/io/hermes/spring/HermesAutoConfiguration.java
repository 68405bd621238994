package io.hermes.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.client.AgentBuilder;
import io.hermes.client.HermesAgent;
import java.net.URLEncoder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** Makes the agent a bean, and starts the application's listeners on it. */
@AutoConfiguration
@EnableConfigurationProperties(HermesProperties.class)
@Import({JsonConfiguration.class, DatabaseConfiguration.class, MetricsConfiguration.class, HealthConfiguration.class})
public class HermesAutoConfiguration {
    /** It is a bean, so that a test can hand it to the in-memory agent. The application's customizers come last. */
    @Bean
    @ConditionalOnMissingBean
    @DependsOnDatabaseInitialization
    AgentBuilder hermesAgentBuilder(
            HermesProperties properties, Environment environment, ObjectProvider<HermesAgentCustomizer> customizers) {
        AgentBuilder builder = HermesAgent.builder();
        String application = environment.getProperty("spring.application.name", "");
        if (!application.isBlank()) {
            builder.source(URLEncoder.encode(application, UTF_8));
        }
        properties.applyTo(builder);
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        return builder;
    }

    /** It is never lazy, since it relays what an earlier process left in the outbox or on disk. */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    HermesAgent hermesAgent(AgentBuilder builder, HermesProperties properties) {
        if (properties.endpoints().isEmpty() || (properties.token() == null && properties.tokenFile() == null)) {
            throw new IllegalStateException(
                    "Set the properties hermes.endpoints, and hermes.token or hermes.token-file."
                            + " A test can instead define a HermesAgent bean from InMemoryHermes.");
        }
        return builder.build();
    }

    @Bean
    @ConditionalOnProperty(name = "hermes.listen", matchIfMissing = true)
    ListenerBeans hermesListeners(HermesAgent agent, ConfigurableListableBeanFactory beans, Environment environment) {
        return new ListenerBeans(agent, beans, environment);
    }
}
