package io.hermes.connectors.amqp;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PrefetchedTest {
    @Test
    void theReaderWaitsWhileTooManyBytesDoAndIsFreedByTheEnd() throws Exception {
        var prefetched = new Prefetched();
        var large = new Delivery(new Envelope(1, false, "", ""), new AMQP.BasicProperties(), new byte[3 << 20]);
        var added = new AtomicInteger();
        var reading = new FutureTask<>(() -> {
            while (added.incrementAndGet() < 100) {
                prefetched.add(large);
            }
            return true;
        });
        var reader = new Thread(reading);
        reader.start();

        eventually().until(() -> reader.getState() == Thread.State.WAITING && added.get() == 3);
        assertThat(prefetched.take(Duration.ZERO)).hasSize(2);
        eventually().until(() -> reader.getState() == Thread.State.WAITING && added.get() == 5);

        prefetched.end(new IllegalStateException("closed"));
        assertThat(reading.get()).isTrue();
        assertThatThrownBy(() -> prefetched.take(Duration.ZERO)).hasMessage("closed");
    }
}
