package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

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
}
