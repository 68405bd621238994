package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private final Memory memory = new Memory(8000);
    private final Memory.Share sick = memory.new Share();
    private final Memory.Share healthy = memory.new Share();

    @Test
    void anExecutorKeepsItsShareWhileAnotherHasBorrowedAll() {
        memory.divideAmong(2);
        var borrowed = new Memory.Reservation(sick);
        assertThat(borrowed.take(1000)).isTrue();
        assertThat(borrowed.take(1)).isFalse();

        assertThat(healthy.room()).isEqualTo(500);
    }

    @Test
    void theCopiesOfALargeEventAreLoadedOneAtATime() {
        memory.divideAmong(2);
        try (var first = new Memory.Reservation(sick)) {
            assertThat(first.take(3000)).isTrue();
            assertThat(healthy.fits(3000)).isFalse();
            assertThat(healthy.fits(500)).isTrue();
        }
        assertThat(healthy.fits(3000)).isTrue();
    }

    @Test
    void theExecutorsOfOneTransactionBorrowFromOneSum() {
        memory.divideAmong(10);
        Memory.Offers offers = memory.new Offers();

        assertThat(offers.take(sick, 950)).isTrue();
        assertThat(offers.take(healthy, 950)).isFalse();
        assertThat(offers.take(healthy, 100)).isTrue();
    }

    @Test
    void largeAnswersWaitForEachOtherButEachExecutorMayReadOne() {
        LargeAnswers.Permit first = memory.answers().new Permit("sick");
        assertThat(first.forLargeAnswer()).isDone();
        var second = memory.answers().new Permit("sick").forLargeAnswer();
        assertThat(memory.answers().new Permit("healthy").forLargeAnswer()).isDone();
        assertThat(second).isNotDone();

        first.release();

        assertThat(second).isDone();
    }

    @Test
    void onlyTheWaitForRoomIsTakenOffACallsTime() {
        var nanos = new AtomicLong(100);
        var answers = new LargeAnswers(0, new Ticker() {
            @Override
            public long read() {
                return nanos.get();
            }
        });
        LargeAnswers.Permit first = answers.new Permit("out");
        LargeAnswers.Permit second = answers.new Permit("out");
        assertThat(first.forLargeAnswer()).isDone();
        nanos.addAndGet(5);
        assertThat(second.waitedNanos()).isZero();

        assertThat(second.forLargeAnswer()).isNotDone();
        nanos.addAndGet(20);
        assertThat(second.waitedNanos()).isEqualTo(20);
        first.release();
        nanos.addAndGet(300);

        assertThat(first.waitedNanos()).isZero();
        assertThat(second.waitedNanos()).isEqualTo(20);
    }
}
