package io.hermes.client.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.client.support.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private Waiting waiting = new Waiting(new Settings.Batching(3, Duration.ofHours(1), 4 << 20));

    @Test
    void aFullBatchGoesAtOnceAndTheRestOnClosing() throws InterruptedException {
        offer(4, 10);

        assertThat(waiting.take()).hasSize(3);
        waiting.close();
        assertThat(waiting.take()).hasSize(1);
        assertThat(waiting.take()).isEmpty();
    }

    @Test
    void aLoneEventGoesWhenItHasWaitedLongEnough() throws InterruptedException {
        offer(10, Duration.ofHours(1).minusMillis(10));

        assertThat(waiting.take()).hasSize(1);
    }

    @Test
    void largeEventsGoInSmallBatchesAndMakeRoomAsTheyGo() throws InterruptedException {
        assertThat(offer(2 << 20, Duration.ZERO)).isTrue();
        assertThat(offer(2 << 20, Duration.ZERO)).isTrue();
        assertThat(offer(1, Duration.ZERO)).isFalse();

        assertThat(waiting.take()).hasSize(1);
        assertThat(offer(1, Duration.ZERO)).isTrue();
    }

    @Test
    void aBatchGoesAt200AndTakesAllThatHasPiledUp() throws InterruptedException {
        waiting = new Waiting(new Settings.Batching(1000, Duration.ofHours(1), 4 << 20));
        offer(200, 10);
        assertThat(waiting.take()).hasSize(200);

        offer(1300, 10);
        assertThat(waiting.take()).hasSize(1000);
        assertThat(waiting.take()).hasSize(300);
    }

    @Test
    void aRequestOfSeveralEventsStaysWithinAMebibyte() throws InterruptedException {
        waiting = new Waiting(new Settings.Batching(1000, Duration.ofHours(1), 4 << 20));
        offer(600, 2047);

        List<Envelope> batch = waiting.take().stream().map(Waiting.Item::event).toList();

        assertThat(Envelope.batch(batch)).hasSizeBetween((1 << 20) - 2047, 1 << 20);
    }

    private void offer(int events, int bytes) {
        for (int i = 0; i < events; i++) {
            offer(bytes, Duration.ZERO);
        }
    }

    private boolean offer(int bytes, Duration age) {
        var event = new Envelope("id", "topic", Instant.EPOCH, new byte[bytes]);
        return waiting.offer(new Waiting.Item(event, System.nanoTime() - age.toNanos(), new CompletableFuture<>()));
    }
}
