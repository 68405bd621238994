package example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "orders")
public class PaidOrder {
    @Id
    private String id;

    private long cents;

    protected PaidOrder() {}

    PaidOrder(Payment payment) {
        id = payment.order();
        cents = payment.cents();
    }
}
