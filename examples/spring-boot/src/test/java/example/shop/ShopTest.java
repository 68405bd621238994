package example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import io.hermes.client.HermesEvent;
import io.hermes.client.test.InMemoryHermes;
import jakarta.persistence.EntityManager;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class ShopTest {
    private static final Payment PAYMENT = new Payment("o-1", 7200, Optional.of("ring twice"));

    private final InMemoryHermes hermes = new InMemoryHermes();

    @Test
    void aPaymentIsAnnounced() {
        new Checkout(mock(EntityManager.class), hermes.agent()).pay(PAYMENT);

        assertThat(hermes.sent("order.paid").get(0).payload(Payment.class)).isEqualTo(PAYMENT);
    }

    @Test
    void anOrderShipsOnceThoughItsEventComesTwice() {
        JdbcTemplate jdbc = mock(JdbcTemplate.class);
        hermes.agent().listen(new Shipping(jdbc));
        HermesEvent paid = HermesEvent.of("order.paid", PAYMENT);

        hermes.deliver("shipping", paid).assertAcked();
        hermes.deliver("shipping", paid).assertAcked();

        verify(jdbc).update("INSERT INTO shipments VALUES (?, ?)", "o-1", "ring twice");
    }
}
