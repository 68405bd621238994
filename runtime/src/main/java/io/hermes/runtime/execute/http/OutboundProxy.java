package io.hermes.runtime.execute.http;

import io.hermes.runtime.net.Proxies;
import java.net.URI;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.Origin;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;

/** The proxy for the targets of one scheme. */
final class OutboundProxy extends HttpProxy {
    private final Proxies proxies;
    private final String scheme;

    private OutboundProxy(Proxies proxies, String scheme, Proxies.Server server) {
        super(server.host(), server.port());
        this.proxies = proxies;
        this.scheme = scheme;
    }

    static void install(Proxies proxies, HttpClient client) {
        proxies.byScheme().forEach((scheme, server) -> {
            var proxy = new OutboundProxy(proxies, scheme, server);
            client.getProxyConfiguration().addProxy(proxy);
            // Not by Jetty's store of logins, which would also put this one on the requests inside a tunnel.
            server.authorization()
                    .ifPresent(login -> client.getRequestListeners().addBeginListener(request -> {
                        if (proxy.reads(request)) {
                            request.headers(fields -> fields.put(HttpHeader.PROXY_AUTHORIZATION, login));
                        }
                    }));
        });
    }

    @Override
    public boolean matches(Origin origin) {
        return origin.getTag() instanceof HttpConnections.Pool
                && carries(
                        origin.getScheme(),
                        origin.getAddress().getHost(),
                        origin.getAddress().getPort());
    }

    /** Jetty makes a request from this, but does not connect by it, and finds no host in a name with an underscore. */
    @Override
    public URI getURI() {
        return URI.create(getOrigin().asString().replace('_', '-'));
    }

    private boolean reads(Request request) {
        return HttpMethod.CONNECT.is(request.getMethod())
                ? scheme.equals("https")
                : scheme.equals("http") && carries(request.getScheme(), request.getHost(), request.getPort());
    }

    private boolean carries(String targetScheme, String host, int port) {
        return scheme.equalsIgnoreCase(targetScheme)
                && proxies.to(scheme, host, port).isPresent();
    }
}
