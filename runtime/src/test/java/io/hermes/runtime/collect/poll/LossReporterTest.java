package io.hermes.runtime.collect.poll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.testkit.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LossReporterTest {
    private final ManualClock clock = new ManualClock();
    private final MemoryIntake intake = new MemoryIntake();
    private final LossReporter reporter = new LossReporter("in", intake, clock);

    @Test
    void aPartitionThatKeepsLosingRaisesOneAlertInFiveMinutesAndNoCountIsDropped() {
        lose("0", "10", 1);
        lose("0", "20", 2);
        lose("1", "5", 7);
        lose("0", "30", 3);
        assertThat(counts()).containsExactly(1L, 7L);

        clock.advance(Duration.ofMinutes(5));
        reporter.storeDue();
        lose("0", "40", 9);
        assertThat(counts()).containsExactly(1L, 7L, 5L);

        reporter.storeAll();
        assertThat(counts()).containsExactly(1L, 7L, 5L, 9L);
    }

    @Test
    void aLossThatCannotBeStoredIsKept() {
        intake.capacity(0);
        assertThatThrownBy(() -> lose("0", "10", 4)).hasMessageContaining("the database is down");

        intake.capacity(1);
        reporter.storeDue();

        assertThat(counts()).containsExactly(4L);
    }

    @Test
    void theTroubleOutlivesTheProcessAndEndsAfterAnHour() {
        assertThat(reporter.trouble()).isEmpty();
        lose("2", "10", 4);
        var restarted = new LossReporter("in", intake, clock);

        clock.advance(Duration.ofMinutes(59));
        assertThat(restarted.trouble().orElseThrow().message()).contains("4 messages of orders, partition 2");
        clock.advance(Duration.ofMinutes(1));
        assertThat(restarted.trouble()).isEmpty();
    }

    private void lose(String partition, String from, long count) {
        reporter.add(List.of(new Loss("orders", partition, from, count)));
        reporter.storeDue();
    }

    private List<Object> counts() {
        return intake.stored().stream()
                .<Object>map(alert -> ((Map<?, ?>) alert.body().payload()).get("count"))
                .toList();
    }
}
