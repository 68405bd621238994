package io.hermes.runtime.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import io.hermes.runtime.broker.Broker;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects, or asks DNS. */
class HostGuardTest {
    private static final HostGuard POD =
            HostGuard.of(Set.of(InetAddresses.forString("10.42.0.7"), InetAddresses.forString("fd00:42::7")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "127.9.9.9",
                "0.0.0.0",
                "::1",
                "::",
                "::ffff:127.0.0.1",
                "::127.0.0.1",
                "10.42.0.7",
                "::ffff:10.42.0.7",
                "fd00:42::7"
            })
    void thePodIsRefusedToAttachedNamespacesOnly(String text) {
        var address = InetAddresses.forString(text);
        assertThat(POD.forResource("billing/out").refuses(address)).isTrue();
        assertThat(POD.forResource("out").refuses(address)).isFalse();
        assertThat(HostGuard.NONE.forResource("billing/out").refuses(address)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.42.0.8", "192.0.2.1", "fd00:42::8"})
    void otherHostsAreAllowed(String host) {
        assertThatCode(() -> POD.checkHosts(List.of(host))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1:9092", "[::1]:9092", "::1:9092", "10.42.0.7:9092", "2130706433:9092"})
    void oneOfABrokersServersIsEnough(String server) {
        assertThatThrownBy(() -> POD.checkHosts(Broker.hostsOf(List.of("192.0.2.1:9092", server))))
                .isInstanceOf(HostGuard.RefusedException.class)
                .hasMessageContaining("the runtime's own pod");
    }

    @Test
    void thisHostMeansAllItsInterfaces() throws SocketException {
        assertThat(NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses))
                .isNotEmpty()
                .allMatch(HostGuard.ofThisHost()::refuses);
    }
}
