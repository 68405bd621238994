package io.hermes.runtime.execute.http;

import com.google.common.net.InetAddresses;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.Proxies;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.client.AbstractConnectionPool;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.RedirectProtocolHandler;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.util.ConcurrentPool;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * The process's one HTTP client. Answers are handled on its selector threads, which never wait for a target, and each
 * {@link HttpSender} has connections of its own: so a target that hangs holds nothing that another needs.
 */
public final class HttpConnections implements AutoCloseable {
    static final Duration IDLE = Duration.ofSeconds(30);
    // A connection to a name takes no further call after this, so that a busy executor too follows a change in DNS.
    static final Duration LIFETIME = Duration.ofSeconds(15);
    private static final Duration CONNECT = Duration.ofSeconds(5);
    private static final int MOST_PER_SENDER = 20_000;

    /** Tags requests, which gives them a pool apart from all others to the same host. */
    static final class Pool {
        private final Supplier<SslContextFactory.Client> tls;
        private final HostGuard guard;

        Pool(Supplier<SslContextFactory.Client> tls, HostGuard guard) {
            this.tls = tls;
            this.guard = guard;
        }

        HostGuard guard() {
            return guard;
        }

        SslContextFactory.Client tls() {
            return tls.get();
        }
    }

    // Unbounded, because name lookups block: those of one executor must not queue ahead of another's.
    private final ExecutorService threads;
    private final HttpClient client;
    private final HostGuard guard;

    public HttpConnections() {
        this(Proxies.of(System.getenv()), InetAddress::getAllByName, AddressGuard::refuses, LIFETIME);
    }

    HttpConnections(Proxies proxies, GuardedResolver.Lookup lookup, Predicate<InetAddress> refused, Duration lifetime) {
        threads = Executors.newCachedThreadPool(Threads.named("http"));
        guard = HostGuard.NONE;
        var connector = new ClientConnector();
        connector.setSelectors(Math.max(1, Runtime.getRuntime().availableProcessors() / 4));
        connector.setSslContextFactory(new TlsEngines());
        client = new HttpClient(new Transport(connector, refused, lifetime));
        client.setSocketAddressResolver(new GuardedResolver(lookup, refused, threads));
        OutboundProxy.install(proxies, client);
        client.setExecutor(threads);
        client.setScheduler(new ScheduledExecutorScheduler("http-timer", true));
        client.setByteBufferPool(new ArrayByteBufferPool(0, 2048, 65536, 256));
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setUserAgentField(new HttpField(HttpHeader.USER_AGENT, "Hermes"));
        client.setDefaultRequestContentType(null);
        client.setFollowRedirects(false);
        client.setMaxRequestHeadersSize(64 * 1024);
        client.setMaxResponseHeadersSize(64 * 1024);
        client.setMaxConnectionsPerDestination(MOST_PER_SENDER);
        client.setMaxRequestsQueuedPerDestination(MOST_PER_SENDER);
        client.setConnectTimeout(CONNECT.toMillis());
        client.setIdleTimeout(IDLE.toMillis());
        client.setDestinationIdleTimeout(IDLE.toMillis());
        LifeCycle.start(client);
        client.getContentDecoderFactories().clear();
        client.getProtocolHandlers().remove(RedirectProtocolHandler.NAME);
        client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
        client.getProtocolHandlers().remove(ProxyAuthenticationProtocolHandler.NAME);
    }

    private HttpConnections(HttpConnections shared, HostGuard guard) {
        this.threads = shared.threads;
        this.client = shared.client;
        this.guard = guard;
    }

    HostGuard guard() {
        return guard;
    }

    /** The same connections under a guard. Closing either closes both. */
    public HttpConnections guardedBy(HostGuard other) {
        return new HttpConnections(this, other);
    }

    HttpClient client() {
        return client;
    }

    static SslContextFactory.Client tls(SSLContext context) {
        var factory = new SslContextFactory.Client();
        factory.setSslContext(context);
        LifeCycle.start(factory);
        return factory;
    }

    @Override
    public void close() {
        LifeCycle.stop(client);
        threads.shutdownNow();
    }

    private static final class Transport extends HttpClientTransportOverHTTP {
        private final Predicate<InetAddress> refused;

        Transport(ClientConnector connector, Predicate<InetAddress> refused, Duration lifetime) {
            super(connector);
            this.refused = refused;
            setInvocationType(Invocable.InvocationType.NON_BLOCKING);
            // Jetty would build a table of some 100 KB for each connection.
            setHeaderCacheSize(0);

            setConnectionPoolFactory(destination -> {
                // Calls end in about the order in which they began, so the next connection in turn is most often free.
                // Jetty's own pool would look at every busy one first.
                var pool = new AbstractConnectionPool(
                        destination,
                        () -> new ConcurrentPool<>(ConcurrentPool.StrategyType.ROUND_ROBIN, MOST_PER_SENDER),
                        1) {};
                if (!InetAddresses.isUriInetAddress(
                        destination.getOrigin().getAddress().getHost())) {
                    pool.setMaxDuration(lifetime.toMillis());
                }
                return pool;
            });
        }

        @Override
        public void connect(SocketAddress address, Map<String, Object> context) {
            if (address instanceof InetSocketAddress socket
                    && refused.test(socket.getAddress())
                    && context.get(Connection.PROMISE_CONTEXT_KEY) instanceof Promise<?> promise) {
                promise.failed(new AddressGuard.RefusedException(socket.getAddress()));
                return;
            }
            super.connect(address, context);
        }
    }

    /** The connections that all executors of a runtime share, under this one's guard. It must not close them. */
    public static HttpConnections sharedIn(ExecutorContext context) {
        return new HttpConnections(context.shared().get(HttpConnections.class, HttpConnections::new), context.guard());
    }
}
