package io.hermes.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Event;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefsTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    @Test
    void idsThatHermesMakesFillTheIndexInTheOrderOfTheirTimes() {
        assertThat(IntStream.range(0, 100)
                        .mapToObj(i -> Refs.firstIdentity(Event.newId(NOW.plusMillis(i))))
                        .toList())
                .doesNotHaveDuplicates()
                .isSorted();
    }

    /** Stored events are found by these, so they must never change. */
    @Test
    void identitiesAreStable() {
        assertThat(Refs.firstIdentity("order-1")).hasToString("8c69d256-21e2-af0b-0000-000000000000");
        assertThat(Refs.firstIdentity("019b8f3a-0c00-7000-8000-000000000001"))
                .hasToString("019b8f3a-0c00-1ad2-0000-000000000000");
    }
}
