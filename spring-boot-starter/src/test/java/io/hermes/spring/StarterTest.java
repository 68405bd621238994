package io.hermes.spring;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.hermes.client.AgentBuilder;
import io.hermes.client.HermesAgent;
import io.hermes.client.HermesEvent;
import io.hermes.client.HermesListener;
import io.hermes.client.test.InMemoryHermes;
import io.hermes.client.test.SentEvent;
import io.hermes.client.test.Settlement;
import io.hermes.testkit.Ports;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** On Boot 3 and JDBC. The example service runs on both Boots with JPA, in the black-box tests. */
class StarterTest {
    record Order(String orderId) {}

    @Configuration(proxyBeanMethods = false)
    static class InMemory {
        @Bean
        InMemoryHermes hermes(AgentBuilder builder) {
            return new InMemoryHermes(builder);
        }

        @Bean
        HermesAgent agent(InMemoryHermes hermes) {
            return hermes.agent();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableTransactionManagement
    static class WithTransactions {
        @Bean
        PlatformTransactionManager manager(DataSource database) {
            return new JdbcTransactionManager(database);
        }
    }

    static class Shop {
        private final JdbcTemplate jdbc;
        private final HermesAgent agent;

        Shop(DataSource database, HermesAgent agent) {
            jdbc = new JdbcTemplate(database);
            jdbc.execute("CREATE TABLE shipped (id text)");
            this.agent = agent;
        }

        @Transactional
        @HermesListener(queue = "shipping", inbox = true, batch = true)
        public void ship(List<Order> orders) {
            for (Order order : orders) {
                jdbc.update("INSERT INTO shipped VALUES (?)", order.orderId());
                agent.sendTransactional("order.shipped", order);
                if (order.orderId().equals("bad")) {
                    throw new IllegalStateException("no such order");
                }
            }
        }

        public List<String> shipped() {
            return jdbc.queryForList("SELECT id FROM shipped", String.class);
        }
    }

    static class Hidden {
        @Transactional
        public void other() {}

        @HermesListener(queue = "shipping")
        final void ship(Order order) {}
    }

    static class BehindAnInterface implements Consumer<Order> {
        @Override
        @Transactional
        @HermesListener(queue = "${shop.queue}", topic = "${shop.topic:order.paid}", timeout = "${shop.timeout:1m}")
        public void accept(Order order) {
            assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                    .isTrue();
        }
    }

    static class Later {
        @Async
        @HermesListener(queue = "shipping")
        public void ship(Order order) {}
    }

    /** Like a pool, it gives no connection once it is closed. */
    static class Pool extends DriverManagerDataSource implements AutoCloseable {
        final AtomicInteger askedAfterClosing = new AtomicInteger();
        volatile boolean closed;

        Pool(Path folder) {
            super("jdbc:sqlite:" + folder.resolve("shop.db") + "?journal_mode=WAL&transaction_mode=IMMEDIATE");
        }

        @Override
        public Connection getConnection() throws SQLException {
            if (closed) {
                askedAfterClosing.incrementAndGet();
                throw new SQLException("closed");
            }
            return super.getConnection();
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    private final ApplicationContextRunner bare =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(HermesAutoConfiguration.class));
    private final ApplicationContextRunner inMemory = bare.withUserConfiguration(InMemory.class);
    private final ApplicationContextRunner unreachable = bare.withPropertyValues(
            "hermes.endpoints=http://127.0.0.1:" + Ports.free(), "hermes.token=t", "hermes.retry-for=0s");

    @TempDir
    Path folder;

    private ApplicationContextRunner onADatabase(ApplicationContextRunner runner) {
        return runner.withBean(Pool.class, () -> new Pool(folder)).withUserConfiguration(WithTransactions.class);
    }

    @Test
    void saysWhichTwoPropertiesItNeeds() {
        bare.run(context -> assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessageContainingAll("hermes.endpoints", "hermes.token"));
    }

    @Test
    void aListenersWorkItsEventsAndItsInboxCommitTogether() {
        onADatabase(inMemory).withBean(Shop.class).run(context -> {
            InMemoryHermes hermes = context.getBean(InMemoryHermes.class);
            List<HermesEvent> events = Stream.of("a", "bad", "c")
                    .map(id -> HermesEvent.of("order.paid", new Order(id)))
                    .toList();

            hermes.deliver("shipping", events);

            assertThat(hermes.deliver("shipping", events))
                    .extracting(Settlement::status)
                    .containsExactly(Settlement.Status.ACKED, Settlement.Status.NACKED, Settlement.Status.ACKED);
            assertThat(context.getBean(Shop.class).shipped()).containsExactly("a", "c");
            assertThat(hermes.sent())
                    .extracting(sent -> sent.payload(Order.class).orderId())
                    .containsExactly("a", "c");
        });
    }

    @Test
    void sendTransactionalFailsOutsideATransaction() {
        onADatabase(unreachable)
                .run(context -> assertThatThrownBy(
                                () -> context.getBean(HermesAgent.class).sendTransactional("order.paid", 1))
                        .hasMessageContaining("outside a transaction"));
    }

    @Test
    void sendTransactionalFailsWhereNothingWouldCommitItsRow() {
        var other = new JdbcTransactionManager(new DriverManagerDataSource("jdbc:sqlite::memory:"));
        onADatabase(inMemory).run(context -> {
            InMemoryHermes hermes = context.getBean(InMemoryHermes.class);
            var transactions = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
            List<String> failures = new ArrayList<>();
            Runnable send = () -> failures.add(
                    String.valueOf(catchThrowable(() -> hermes.agent().sendTransactional("order.paid", 1))));

            transactions.executeWithoutResult(status ->
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void afterCommit() {
                            send.run();
                        }

                        @Override
                        public void afterCompletion(int outcome) {
                            send.run();
                        }
                    }));
            new TransactionTemplate(other).executeWithoutResult(status -> send.run());
            transactions.executeWithoutResult(status -> {
                TransactionSynchronizationManager.setCurrentTransactionReadOnly(true);
                send.run();
            });

            assertThat(failures)
                    .zipSatisfy(
                            List.of("had ended", "had ended", "not on the outbox's DataSource", "read-only"),
                            (failure, why) -> assertThat(failure).contains(why));
            assertThat(hermes.sent()).isEmpty();
        });
    }

    @Test
    void theInboxTakesTheManagerOfItsOwnDatabaseThoughAnotherIsPrimary() {
        var other = new JdbcTransactionManager(new DriverManagerDataSource("jdbc:sqlite::memory:"));
        onADatabase(inMemory)
                .withBean("other", PlatformTransactionManager.class, () -> other, bean -> bean.setPrimary(true))
                .withBean(Shop.class)
                .run(context -> {
                    InMemoryHermes hermes = context.getBean(InMemoryHermes.class);

                    hermes.deliver("shipping", "order.paid", new Order("bad"));
                    hermes.deliver("shipping", "order.paid", new Order("a")).assertAcked();

                    assertThat(context.getBean(Shop.class).shipped()).containsExactly("a");
                });
    }

    @Test
    void aRollbackToASavepointTakesOnlyLaterEventsOutOfTheTestKit() {
        onADatabase(inMemory).run(context -> {
            InMemoryHermes hermes = context.getBean(InMemoryHermes.class);
            var nesting = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
            nesting.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);

            nesting.executeWithoutResult(outer -> {
                hermes.agent().sendTransactional("kept", 1);
                nesting.executeWithoutResult(inner -> {
                    hermes.agent().sendTransactional("undone", 1);
                    inner.setRollbackOnly();
                });
            });

            assertThat(hermes.sent()).extracting(SentEvent::topic).containsExactly("kept");
        });
    }

    @Test
    void callsAListenerThroughAProxyOfItsInterfaceAndFillsInItsPlaceholders() {
        var runner = onADatabase(inMemory).withBean(BehindAnInterface.class);

        runner.withPropertyValues("shop.queue=billing/shipping").run(context -> {
            assertThat(AopUtils.isJdkDynamicProxy(context.getBean(Consumer.class)))
                    .isTrue();
            context.getBean(InMemoryHermes.class)
                    .deliver("billing/shipping", "order.paid", new Order("a"))
                    .assertAcked();
        });
        runner.run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("shop.queue"));
    }

    @Test
    void withoutAnOutboxItStartsThoughTheDatabaseIsAway() {
        var pool = new Pool(folder);
        pool.close();
        var runner = unreachable.withBean(Pool.class, () -> pool);

        runner.run(context -> assertThat(context).getFailure().hasStackTraceContaining("hermes.outbox=false"));
        runner.withPropertyValues("hermes.outbox=false")
                .run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void refusesAListenerThatWouldReturnBeforeItsWork() {
        inMemory.withBean(Later.class)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("Later.ship must not be @Async"));
    }

    @Test
    void aCustomizerChoosesAmongTwoDatabases() {
        var chosen = new Pool(folder);
        unreachable
                .withBean("other", DataSource.class, () -> new DriverManagerDataSource("jdbc:sqlite::memory:"))
                .withBean("chosen", DataSource.class, () -> chosen)
                .withBean(
                        HermesAgentCustomizer.class,
                        () -> builder -> builder.outbox(chosen).inbox(chosen))
                .run(context -> {
                    HermesAgent agent = context.getBean(HermesAgent.class);

                    new TransactionTemplate(new JdbcTransactionManager(chosen))
                            .executeWithoutResult(status -> agent.sendTransactional("order.paid", 1));

                    assertThat(agent.backlog().outboxRows()).isOne();
                });
    }

    @Test
    void refusesAListenerThatItsProxyWouldNotPassOn() {
        onADatabase(inMemory)
                .withBean(Hidden.class)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("Hidden.ship must be neither private nor final"));
    }

    @Test
    void listenersFollowTheContextThroughAStopAndAStart() {
        onADatabase(inMemory).withBean(Shop.class).run(context -> {
            InMemoryHermes hermes = context.getBean(InMemoryHermes.class);
            context.stop();
            assertThat(hermes.deliver("shipping", "order.paid", new Order("a")).status())
                    .isEqualTo(Settlement.Status.NACKED);
            context.start();
            hermes.deliver("shipping", "order.paid", new Order("a")).assertAcked();
        });
    }

    @Test
    void theDatabaseOutlastsTheAgentEvenIfItWasMadeLater() {
        var pool = new Pool(folder);
        unreachable
                .withBean("database", Pool.class, () -> pool, bean -> bean.setLazyInit(true))
                .run(context -> assertThat(context).hasNotFailed());

        assertThat(pool.closed).isTrue();
        assertThat(pool.askedAfterClosing).hasValue(0);
    }

    @Test
    void payloadsGoThroughTheApplicationsMapperOfEitherJackson() {
        var two = inMemory.withBean(
                ObjectMapper.class,
                () -> new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE));
        var three = two.withBean(
                JsonMapper.class,
                () -> JsonMapper.builder()
                        .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                        .build());

        Map.of(inMemory, "orderId", two, "order-id", three, "order_id")
                .forEach((runner, field) -> runner.run(context -> {
                    context.getBean(HermesAgent.class).send("order.paid", new Order("a"));
                    assertThat(context.getBean(InMemoryHermes.class)
                                    .sent()
                                    .get(0)
                                    .text())
                            .isEqualTo("{\"" + field + "\":\"a\"}");
                }));
    }

    @Test
    void healthAndGaugesSayThatHermesIsAwayAndWhatWaits() {
        onADatabase(unreachable).withBean(Shop.class).run(context -> {
            MeterRegistry meters = new SimpleMeterRegistry();
            context.getBean(MeterBinder.class).bindTo(meters);

            context.getBean(Shop.class).ship(List.of(new Order("a")));

            assertThat(meters.get("hermes.outbox.waiting").gauge().value()).isEqualTo(1);
            eventually()
                    .untilAsserted(() -> assertThat(context.getBean(HealthIndicator.class)
                                    .health()
                                    .toString())
                            .contains(
                                    "DOWN",
                                    "Cannot reach",
                                    "The queue shipping cannot be pulled",
                                    "Rows wait in hermes_outbox"));
        });
    }

    @Test
    void aSendCarriesItsTraceToTheListenerAndBothAreTimed() {
        String trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
        List<String> received = new ArrayList<>();
        MeterRegistry meters = new SimpleMeterRegistry();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig()
                .observationHandler(new DefaultMeterObservationHandler(meters))
                .observationHandler(new ObservationHandler<>() {
                    @Override
                    public void onStart(Observation.Context started) {
                        if (started instanceof SenderContext<?> sender) {
                            inject(sender);
                        } else if (started instanceof ReceiverContext<?> receiver) {
                            extract(receiver);
                        }
                    }

                    private <C> void inject(SenderContext<C> sender) {
                        sender.getSetter().set(sender.getCarrier(), "traceparent", trace);
                    }

                    private <C> void extract(ReceiverContext<C> receiver) {
                        received.add(receiver.getGetter().get(receiver.getCarrier(), "traceparent"));
                    }

                    @Override
                    public boolean supportsContext(Observation.Context any) {
                        return true;
                    }
                });
        onADatabase(inMemory)
                .withBean(Shop.class)
                .withBean(ObservationRegistry.class, () -> registry)
                .run(context -> {
                    InMemoryHermes hermes = context.getBean(InMemoryHermes.class);
                    hermes.agent().send("order.paid", new Order("a"));

                    hermes.deliver("shipping", hermes.sent().get(0)).assertAcked();

                    assertThat(received).containsExactly(trace);
                    assertThat(meters.get("hermes.send")
                                    .tags("way", "sync", "status", "stored")
                                    .timer()
                                    .count())
                            .isOne();
                    assertThat(meters.get("hermes.listener")
                                    .tags("queue", "shipping", "error", "none")
                                    .timer()
                                    .count())
                            .isOne();
                });
    }
}
