package io.hermes.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.client.HermesAgent;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Postgres;
import java.sql.Connection;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

class PostgresOutboxTest extends ServerOutboxContract {
    @EnableTransactionManagement
    static class Transactions {}

    static class Checkout {
        private final JdbcTemplate jdbc;
        private final HermesAgent agent;

        Checkout(JdbcTemplate jdbc, HermesAgent agent) {
            this.jdbc = jdbc;
            this.agent = agent;
        }

        @Transactional
        public void pay(Order order) {
            jdbc.execute((Connection connection) -> agent.sendTransactional(connection, "order.paid", order));
            jdbc.update("INSERT INTO orders VALUES (?, ?)", order.id(), order.cents());
        }
    }

    @Override
    String newDatabase() {
        return Postgres.shared().newDatabase();
    }

    @Test
    void joinsSpringsTransactions() {
        JdbcTemplate jdbc = new JdbcTemplate(database);
        jdbc.execute("CREATE TABLE orders (id text PRIMARY KEY, cents bigint)");
        try (var spring = new AnnotationConfigApplicationContext()) {
            spring.register(Transactions.class);
            spring.registerBean(JdbcTransactionManager.class, () -> new JdbcTransactionManager(database));
            spring.registerBean(HermesAgent.class, () -> agent().build());
            spring.registerBean(Checkout.class, () -> new Checkout(jdbc, spring.getBean(HermesAgent.class)));
            spring.refresh();
            Checkout checkout = spring.getBean(Checkout.class);

            checkout.pay(new Order("a", 1));
            assertThatThrownBy(() -> checkout.pay(new Order("a", 2))).isInstanceOf(DuplicateKeyException.class);

            assertThat(awaitRelayed(1)).hasSize(1);
        }
    }

    @Test
    void theTriggerOfTheDocsSendsARow() {
        var sql = new JdbcTemplate(database);
        try (HermesAgent unused = agent().build()) {
            sql.execute("CREATE TABLE paid_orders (id text, cents bigint)");
            sql.execute(Docs.blocks("outbox.md", "sql").get(0));

            sql.update("INSERT INTO paid_orders VALUES ('from a trigger', 5)");

            assertThat(awaitRelayed(1)).containsExactly("from a trigger");
        }
    }
}
