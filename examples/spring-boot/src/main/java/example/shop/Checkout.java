package example.shop;

import io.hermes.client.HermesAgent;
import jakarta.persistence.EntityManager;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
public class Checkout {
    private static final long CREDIT_LIMIT = 1_000_000;

    private final EntityManager orders;
    private final HermesAgent agent;

    public Checkout(EntityManager orders, HermesAgent agent) {
        this.orders = orders;
        this.agent = agent;
    }

    @PostMapping("/payments")
    @Transactional
    public void pay(@RequestBody Payment payment) {
        orders.persist(new PaidOrder(payment));
        agent.sendTransactional("order.paid", payment);
        if (payment.cents() > CREDIT_LIMIT) {
            // This rolls back the order and its event.
            throw new ResponseStatusException(HttpStatus.PAYMENT_REQUIRED);
        }
    }
}
