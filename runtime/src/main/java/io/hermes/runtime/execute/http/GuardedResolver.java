package io.hermes.runtime.execute.http;

import io.hermes.runtime.net.HostGuard;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.SocketAddressResolver;

/** Resolves the host to connect to. Where that is a proxy, it first asks the address guard about the target behind it. */
record GuardedResolver(Lookup lookup, Predicate<InetAddress> refused, Executor threads)
        implements SocketAddressResolver {
    /** Finds a host's addresses, and may block. */
    interface Lookup {
        InetAddress[] addresses(String host) throws UnknownHostException;
    }

    @Override
    public void resolve(String host, int port, Map<String, Object> context, Promise<List<InetSocketAddress>> promise) {
        threads.execute(() -> {
            try {
                Destination destination =
                        context.get(Destination.CONTEXT_KEY) instanceof Destination known ? known : null;
                HostGuard guard =
                        destination != null && destination.getOrigin().getTag() instanceof HttpConnections.Pool pool
                                ? pool.guard()
                                : HostGuard.NONE;
                if (destination != null && destination.getProxy() != null) {
                    String target = destination.getOrigin().getAddress().getHost();
                    checkBehindProxy(target);
                    guard.checkHosts(List.of(target));
                    guard = HostGuard.NONE; // The proxy may be a sidecar.
                }
                InetAddress[] addresses = lookup.addresses(host);
                guard.check(addresses);
                promise.succeeded(Stream.of(addresses)
                        .map(address -> new InetSocketAddress(address, port))
                        .toList());
            } catch (IOException | RuntimeException e) {
                promise.failed(e);
            }
        });
    }

    /** The proxy may choose any of the addresses, so one that is refused is enough. */
    void checkBehindProxy(String host) throws AddressGuard.RefusedException {
        AddressGuard.checkName(host);
        try {
            for (InetAddress address : lookup.addresses(host)) {
                if (refused.test(address)) {
                    throw new AddressGuard.RefusedException(address);
                }
            }
        } catch (UnknownHostException onlyTheProxyKnows) {
            // In many networks, only the proxy resolves outside names.
        }
    }
}
