package io.hermes.connectors.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.HostAndPort;

class SentinelViewTest {
    private static final HostAndPort OLD = new HostAndPort("old", 1);
    private static final HostAndPort NEW = new HostAndPort("new", 1);
    private static final SentinelView UNAWARE = new SentinelView(OLD, 1, null);

    @Test
    void oneThatKnowsOfALaterFailoverOutweighsTheRest() throws IOException {
        assertThat(SentinelView.primary(List.of(UNAWARE, new SentinelView(NEW, 2, OLD), UNAWARE)))
                .isEqualTo(NEW);
        assertThat(SentinelView.primary(List.of(new SentinelView(OLD, 1, OLD), new SentinelView(NEW, 2, null))))
                .isEqualTo(NEW);
    }

    @Test
    void thereIsNoPrimaryWhileOneIsBeingReplaced() {
        assertThatIOException()
                .isThrownBy(() -> SentinelView.primary(List.of(UNAWARE, new SentinelView(OLD, 1, OLD))))
                .withMessage("a failover from old:1 is under way");
    }
}
