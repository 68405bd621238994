package io.hermes.client.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.client.Delivery;
import io.hermes.client.HermesListener;
import io.hermes.client.json.Jackson2Mapper;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest {
    record Order(long cents) {}

    static class Base<T> {
        @HermesListener(queue = "orders", batch = true)
        void take(List<Delivery<T>> orders) {}
    }

    static class Orders extends Base<Order> {}

    static class ProxyOfOrders extends Orders {
        @Override
        void take(List<Delivery<Order>> orders) {}
    }

    static class Later {
        @HermesListener(queue = "orders")
        CompletableFuture<Void> take(Order order) {
            return new CompletableFuture<>();
        }
    }

    static class CannotAck {
        @HermesListener(queue = "orders", manualAck = true)
        void take(Order order) {}
    }

    static class NoList {
        @HermesListener(queue = "orders", batch = true)
        void take(Order order) {}
    }

    static class NoBatch {
        @HermesListener(queue = "orders")
        void take(List<Delivery<Order>> orders) {}
    }

    @Test
    void findsTheMethodAndItsTypeBehindAProxyAndAGenericBase() throws IOException {
        List<Listener> found = listeners(new ProxyOfOrders());

        assertThat(found).hasSize(1);
        assertThat(found.get(0).reader().read("{\"cents\":5}".getBytes(UTF_8))).isEqualTo(new Order(5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{\"cents\":\"many\"}", "{\"cents\":1} {}", "not json"})
    void saysWhyABodyIsNotThePayload(String body) {
        PayloadReader reader = listeners(new Orders()).get(0).reader();

        assertThatThrownBy(() -> reader.read(body.getBytes(UTF_8)))
                .hasMessageContainingAll("cannot be read as", "Order");
    }

    @Test
    void refusesMethodsThatWouldLoseOrStrandEvents() {
        assertThatThrownBy(() -> listeners(new Object())).hasMessageContaining("has no @HermesListener method");
        assertThatThrownBy(() -> listeners(new Later())).hasMessageContaining("Later.take must return void");
        assertThatThrownBy(() -> listeners(new CannotAck())).hasMessageContaining("must take Delivery<T>");
        assertThatThrownBy(() -> listeners(new NoList())).hasMessageContaining("must take a List");
        assertThatThrownBy(() -> listeners(new NoBatch())).hasMessageContaining("must have batch = true");
    }

    private static List<Listener> listeners(Object target) {
        return Listener.allOf(target, new Jackson2Mapper(new ObjectMapper()));
    }
}
