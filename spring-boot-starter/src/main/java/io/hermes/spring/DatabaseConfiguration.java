package io.hermes.spring;

import io.hermes.client.HermesException;
import io.hermes.client.jdbc.Dialect;
import java.sql.DatabaseMetaData;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.jdbc.support.MetaDataAccessException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;

/** Puts the outbox and the inbox in the application's database, under Spring's transactions. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.jdbc.datasource.DataSourceUtils")
class DatabaseConfiguration {
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    HermesAgentCustomizer hermesDatabase(
            HermesProperties properties,
            ObjectProvider<DataSource> databases,
            ObjectProvider<PlatformTransactionManager> managers,
            ConfigurableListableBeanFactory beans) {
        return builder -> {
            builder.transactions(database -> new SpringTransactions(
                    database, SingletonSupplier.of(() -> TransactionManagers.of(database, managers))::obtain));
            databases.ifUnique(database -> {
                builder.inbox(database);
                if (properties.outbox() && isSupported(database)) {
                    builder.outbox(database);
                }
            });
            // Spring closes a bean before those that it depends on, and the agent's last act is to relay.
            for (String name : beans.getBeanNamesForType(DataSource.class)) {
                beans.registerDependentBean(name, "hermesAgentBuilder");
            }
        };
    }

    @Bean
    static BeanPostProcessor hermesCommits() {
        return Commits.watchingEveryManager();
    }

    private static boolean isSupported(DataSource database) {
        try {
            String product = JdbcUtils.extractDatabaseMetaData(database, DatabaseMetaData::getDatabaseProductName);
            return Dialect.named(product).isPresent();
        } catch (MetaDataAccessException e) {
            throw new HermesException(
                    "Cannot set up the outbox, which hermes.outbox=false turns off: " + e.getMessage(), e);
        }
    }
}
