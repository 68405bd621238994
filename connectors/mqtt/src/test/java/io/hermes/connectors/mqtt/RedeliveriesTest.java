package io.hermes.connectors.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.mqtt.MqttProperties;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RedeliveriesTest {
    private static Received reading(int packetId, boolean again) {
        return new Received("room", new byte[] {21}, MqttProperties.NO_PROPERTIES, 1, packetId, again, false, null);
    }

    private static Redeliveries after(int... packetIds) {
        var before = new Redeliveries(true, List.of());
        IntStream.of(packetIds)
                .forEach(id -> assertThat(before.isRepeat(reading(id, false))).isFalse());
        return next(before);
    }

    private static Redeliveries next(Redeliveries before) {
        var stored = Position.parse(new Position("s", List.of("room"), before.countsUp(), before.toStore()).text());
        return new Redeliveries(stored.countsUp(), stored.unconfirmed());
    }

    @Test
    void onlyAFlaggedMessageUnderAStoredIdIsARepeat() {
        assertThat(after(65_535, 1).isRepeat(reading(65_535, true))).isTrue();
        assertThat(after(1, 2).isRepeat(reading(3, true))).isFalse();
        assertThat(after(1, 2).isRepeat(reading(1, false))).isFalse();
    }

    @Test
    void nothingIsARepeatWhereTheServerReusesItsIdsAtOnce() {
        assertThat(after(1, 2, 1).isRepeat(reading(1, true))).isFalse();
    }

    @Test
    void whatTheServerHasConfirmedIsForgotten() {
        var seen = new Redeliveries(true, List.of());
        seen.isRepeat(reading(1, false));
        seen.isRepeat(reading(2, false));

        seen.confirm(1, 0);

        assertThat(seen.toStore()).containsExactly(reading(2, true).fingerprint());
    }

    @Test
    void nothingIsARepeatUntilTheServerHasPassedOverAFreeId() {
        var seen = new Redeliveries(false, List.of());
        seen.isRepeat(reading(1, false));
        assertThat(next(seen).isRepeat(reading(1, true))).isFalse();

        // A server that takes the lowest free id also counts upward while none is free.
        seen.isRepeat(reading(2, false));
        seen.confirm(1, 1);
        seen.isRepeat(reading(3, false));
        assertThat(next(seen).isRepeat(reading(3, true))).isFalse();

        seen.isRepeat(reading(4, false));
        assertThat(next(seen).isRepeat(reading(4, true))).isTrue();
    }

    @Test
    void theIdOfARepeatBeingFreeShowsNothing() {
        var seen = new Redeliveries(false, List.of());
        seen.isRepeat(reading(5, true));
        seen.confirm(1, 0);
        seen.isRepeat(reading(1, false));
        seen.isRepeat(reading(2, false));

        assertThat(seen.toStore()).isEmpty();
    }
}
