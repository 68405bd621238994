package io.hermes.runtime.net;

import com.google.common.net.InetAddresses;
import io.hermes.rules.manifest.ResourceName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps the resources of attached namespaces from the runtime's own pod, whose ports and sidecars trust what is local. */
public final class HostGuard {
    public static final String REASON = "AddressRefused";
    public static final HostGuard NONE = new HostGuard(false, Set.of());

    private final boolean on;
    private final Set<InetAddress> own;

    private HostGuard(boolean on, Set<InetAddress> own) {
        this.on = on;
        this.own = own;
    }

    /** Refuses these addresses, and those that always mean the host itself. */
    public static HostGuard of(Set<InetAddress> own) {
        return new HostGuard(true, own);
    }

    public static HostGuard ofThisHost() {
        try {
            return of(NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .collect(Collectors.toUnmodifiableSet()));
        } catch (SocketException e) {
            throw new UncheckedIOException("cannot list this host's addresses, which teams must be kept from", e);
        }
    }

    /** The guard for the resource with this stored name. The runtime's own may call their pod's sidecars. */
    public HostGuard forResource(String name) {
        return ResourceName.namespaceOf(name).isEmpty() ? NONE : this;
    }

    /** Judges a resolved address, so that no spelling of a host and no DNS record gets around it. */
    public boolean refuses(InetAddress address) {
        if (address instanceof Inet6Address six && InetAddresses.isCompatIPv4Address(six)) {
            return refuses(InetAddresses.getCompatIPv4Address(six));
        }
        return on && (address.isLoopbackAddress() || address.isAnyLocalAddress() || own.contains(address));
    }

    /** A client may choose any of a host's addresses, so one that is refused is enough. */
    public void check(InetAddress... addresses) throws RefusedException {
        for (InetAddress address : addresses) {
            if (refuses(address)) {
                throw new RefusedException(address);
            }
        }
    }

    /** The same for clients that resolve hosts themselves. It may block. */
    public void checkHosts(Collection<String> hosts) throws RefusedException {
        for (String host : on ? hosts : Set.<String>of()) {
            try {
                check(InetAddress.getAllByName(host));
            } catch (UnknownHostException theClientWillSaySo) {
                // It leads nowhere.
            }
        }
    }

    /** Stands in for a connection that was not attempted. */
    public static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1;

        private RefusedException(InetAddress address) {
            super(
                    address.getHostAddress()
                            + " is the runtime's own pod, which an attached namespace may not call; name a Service or another host");
        }
    }
}
