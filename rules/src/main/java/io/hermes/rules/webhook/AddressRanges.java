package io.hermes.rules.webhook;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import io.hermes.rules.kind.Checks;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** IP addresses and CIDR ranges, as in {@code allowFrom} and {@code trustedProxies}. No name is ever looked up. */
public final class AddressRanges {
    private record Range(int bytes, int freeBits, BigInteger network) {
        boolean contains(byte[] address) {
            return address.length == bytes
                    && new BigInteger(1, address).shiftRight(freeBits).equals(network);
        }
    }

    private final List<Range> ranges;

    private AddressRanges(List<Range> ranges) {
        this.ranges = ranges;
    }

    /** Reads the ranges, or throws an IllegalArgumentException that says what would work. */
    public static AddressRanges of(List<String> ranges) {
        return new AddressRanges(ranges.stream().map(AddressRanges::range).toList());
    }

    public static void check(String range) {
        var unused = range(range);
    }

    public boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return ranges.stream().anyMatch(range -> range.contains(bytes));
    }

    /**
     * The sender of a request, if these are the trusted proxies. Each proxy appends the address that it saw, and anyone
     * can write what stands before that, so the header is read from its end. It gives nothing if that is no address.
     */
    public Optional<InetAddress> senderBehind(InetAddress peer, @Nullable String forwardedFor) {
        List<String> hops =
                Splitter.on(',').trimResults().omitEmptyStrings().splitToList(forwardedFor == null ? "" : forwardedFor);
        InetAddress sender = peer;
        for (int i = hops.size() - 1; i >= 0 && contains(sender); i--) {
            try {
                sender = literal(HostAndPort.fromString(hops.get(i)).getHost());
            } catch (IllegalArgumentException noAddress) {
                return Optional.empty();
            }
        }
        return Optional.of(sender);
    }

    private static Range range(String text) {
        int slash = text.indexOf('/');
        String host = slash < 0 ? text : text.substring(0, slash);
        String advice = "\"" + text + "\" is no address range; write it as 192.0.2.0/24, 192.0.2.7 or 2001:db8::/32";
        Checks.require(!host.contains("%") && InetAddresses.isInetAddress(host), advice);
        byte[] address = literal(host).getAddress();
        int bits = address.length * Byte.SIZE;
        Integer prefix = slash < 0 ? Integer.valueOf(bits) : Ints.tryParse(text.substring(slash + 1));
        if (prefix == null || prefix < 0 || prefix > bits) {
            throw new IllegalArgumentException(advice);
        }
        return new Range(address.length, bits - prefix, new BigInteger(1, address).shiftRight(bits - prefix));
    }

    // Guava would look a zone, as in fe80::1%eth0, up among this machine's interfaces.
    private static InetAddress literal(String host) {
        int zone = host.indexOf('%');
        return InetAddresses.forString(zone < 0 ? host : host.substring(0, zone));
    }
}
