package io.hermes.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class HermesEventTest {
    @Test
    void aNewIdIsAUuidThatStartsWithTheTime() {
        long before = System.currentTimeMillis();
        UUID id = UUID.fromString(HermesEvent.of("order.paid", 1).id());

        assertThat(id.version()).isEqualTo(7);
        assertThat(id.variant()).isEqualTo(2);
        assertThat(id.getMostSignificantBits() >>> 16).isBetween(before, System.currentTimeMillis());
    }
}
