package example.shop;

import io.hermes.client.HermesListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
public class Shipping {
    private final JdbcTemplate jdbc;

    public Shipping(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @HermesListener(queue = "shipping", topic = "order.paid", inbox = true, concurrency = 4)
    public void ship(Payment payment) {
        jdbc.update(
                "INSERT INTO shipments VALUES (?, ?)",
                payment.order(),
                payment.note().orElse(null));
    }
}
