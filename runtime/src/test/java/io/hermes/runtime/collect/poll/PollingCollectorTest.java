package io.hermes.runtime.collect.poll;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PollingCollectorTest {
    private final MemoryIntake intake = new MemoryIntake();
    private final Queue<String> unacknowledged = new ConcurrentLinkedQueue<>(List.of("first", "second"));
    private final AtomicInteger openFeeds = new AtomicInteger();
    private final PollingCollector collector =
            new PollingCollector("queue", new QueueSource(), intake, Clock.systemUTC());
    private volatile boolean losesAcknowledgements;

    @AfterEach
    void close() {
        collector.close();
    }

    @Test
    void nothingIsAcknowledgedUntilItIsStored() {
        intake.capacity(0);
        collector.start();

        awaitTrouble("StoreUnavailable");
        assertThat(unacknowledged).hasSize(2);
        intake.capacity(2);

        eventually().until(() -> unacknowledged.isEmpty() && collector.trouble().isEmpty());
        assertThat(intake.texts()).containsExactly("first", "second");
    }

    @Test
    void closingWhileTheStoreIsDownLeavesTheBatchAtTheSource() {
        intake.capacity(0);
        collector.start();
        awaitTrouble("StoreUnavailable");

        collector.close();

        eventually().until(() -> openFeeds.get() == 0);
        assertThat(unacknowledged).hasSize(2);
    }

    @Test
    void aBatchThatIsTooMuchForOneCommitIsStoredInParts() {
        intake.capacity(1);
        collector.start();

        eventually().until(unacknowledged::isEmpty);
        assertThat(intake.texts()).containsExactly("first", "second");
    }

    @Test
    void aFeedThatFailsIsReplacedAndItsRepeatsAreStoredOnce() {
        losesAcknowledgements = true;
        collector.start();

        awaitTrouble("Unreachable");
        losesAcknowledgements = false;

        eventually().until(() -> unacknowledged.isEmpty() && collector.trouble().isEmpty());
        assertThat(intake.texts()).containsExactly("first", "second");
        assertThat(openFeeds).hasValue(1);
    }

    private void awaitTrouble(String reason) {
        eventually().until(() -> collector.trouble().map(Trouble::reason).equals(Optional.of(reason)));
    }

    private final class QueueSource implements Source, Feed {
        @Override
        public Feed open() {
            openFeeds.incrementAndGet();
            return this;
        }

        @Override
        public Trouble explain(Exception failure) {
            return new Trouble("Unreachable", failure.getMessage());
        }

        @Override
        public Batch poll() {
            return unacknowledged.isEmpty()
                    ? Batch.nothingFor(Duration.ofMillis(5))
                    : Batch.of(unacknowledged.stream()
                            .map(text -> Message.of(Body.text(text)).withId(text))
                            .toList());
        }

        @Override
        public void acknowledge() throws IOException {
            if (losesAcknowledgements) {
                throw new IOException("connection reset");
            }
            unacknowledged.clear();
        }

        @Override
        public void close() {
            openFeeds.decrementAndGet();
        }
    }
}
