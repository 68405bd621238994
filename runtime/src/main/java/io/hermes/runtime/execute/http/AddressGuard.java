package io.hermes.runtime.execute.http;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps executors away from the addresses at which clouds hand out the node's credentials. */
public final class AddressGuard {
    // Alibaba Cloud's metadata service, and those of AWS and Google over IPv6, are not link-local.
    private static final Set<InetAddress> METADATA = Set.of(
            InetAddresses.forString("100.100.100.200"),
            InetAddresses.forString("fd00:ec2::254"),
            InetAddresses.forString("fd00:ec2::23"),
            InetAddresses.forString("fd20:ce::254"));

    private static final Set<String> METADATA_NAMES = Set.of(
            "metadata",
            "metadata.google.internal",
            "metadata.goog",
            "metadata.tencentyun.com",
            "instance-data",
            "instance-data.ec2.internal");
    private static final Pattern NUMERIC = Pattern.compile("((0x[0-9a-f]*|\\d+)\\.)*(0x[0-9a-f]*|\\d+)");

    private AddressGuard() {}

    /** Judges a host that a proxy will resolve. Resolvers disagree on numbers in hex, in octal or in fewer parts. */
    static void checkName(String host) throws RefusedException {
        String name = CharMatcher.is('.').trimTrailingFrom(host).toLowerCase(Locale.ROOT);
        if (METADATA_NAMES.contains(name)) {
            throw new RefusedException(host + " is a cloud metadata service, which Hermes does not call");
        }
        if (NUMERIC.matcher(name).matches() && !InetAddresses.isInetAddress(host)) {
            throw new RefusedException(
                    "a proxy may read " + host + " as any address; write it as four decimal numbers");
        }
    }

    /** Judges a resolved address, so that no spelling of a host and no DNS record gets around it. */
    public static boolean refuses(InetAddress address) {
        if (address instanceof Inet6Address six && InetAddresses.isCompatIPv4Address(six)) {
            return refuses(InetAddresses.getCompatIPv4Address(six));
        }
        return address.isLinkLocalAddress() || METADATA.contains(address);
    }

    /** Stands in for a connection that was not attempted. */
    static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1;

        RefusedException(InetAddress address) {
            this(address.getHostAddress() + " is a link-local or cloud metadata address, which Hermes does not call");
        }

        private RefusedException(String message) {
            super(message);
        }
    }
}
