package io.hermes.rules.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressRangesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            192.0.2.0/25,  192.0.2.127,        true
            192.0.2.0/25,  192.0.2.128,        false
            192.0.2.7,     192.0.2.7,          true
            192.0.2.7,     192.0.2.6,          false
            192.0.2.0/24,  ::ffff:192.0.2.1,   true
            0.0.0.0/0,     203.0.113.1,        true
            0.0.0.0/0,     2001:db8::1,        false
            2001:db8::/32, 2001:db8:ffff::1,   true
            2001:db8::/33, 2001:db8:ffff::1,   false
            """)
    void aRangeHoldsItsAddresses(String range, String address, boolean holds) {
        assertThat(AddressRanges.of(List.of(range)).contains(InetAddresses.forString(address)))
                .isEqualTo(holds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.1  | 192.0.2.1                            | 203.0.113.1
            198.51.100.1 |                                      | 198.51.100.1
            198.51.100.1 | 192.0.2.1                            | 192.0.2.1
            198.51.100.1 | 192.0.2.1, 203.0.113.1, 198.51.100.2 | 203.0.113.1
            198.51.100.1 | nonsense, 192.0.2.1:4711             | 192.0.2.1
            198.51.100.1 | [2001:db8::1]:443                    | 2001:db8::1
            198.51.100.1 | 2001:db8::1                          | 2001:db8::1
            198.51.100.1 | 192.0.2.1, unknown                   |
            """)
    void theSenderIsTheLastAddressThatIsNoTrustedProxy(String peer, String forwardedFor, String sender) {
        assertThat(AddressRanges.of(List.of("198.51.100.0/24"))
                        .senderBehind(InetAddresses.forString(peer), forwardedFor)
                        .map(InetAddresses::toAddrString)
                        .orElse(null))
                .isEqualTo(sender);
    }
}
