package io.hermes.e2e.cluster;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.hermes.testkit.Link;
import io.hermes.testkit.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLContext;

/**
 * A {@link Link} to the API server that ends TLS, so that it can tell and cut an answer. It has no credentials: each client's
 * own token passes through.
 */
record ApiProxy(Link link, String url, String certificate, int serverPort) implements AutoCloseable {
    static ApiProxy on(InetAddress address, Path folder) throws Exception {
        Config cluster = Config.autoConfigure(null);
        URI server = URI.create(cluster.getMasterUrl());
        Config trusting = new ConfigBuilder(Config.empty())
                .withCaCertData(cluster.getCaCertData())
                .withCaCertFile(cluster.getCaCertFile())
                .build();
        SSLContext upstream = SSLContext.getInstance("TLS");
        upstream.init(null, SSLUtils.trustManagers(trusting), null);
        var own = SelfSigned.in(folder, "IP:" + address.getHostAddress());
        var link = new Link(
                own.context().getServerSocketFactory().createServerSocket(0, 128, address),
                port -> {
                    if (port != server.getPort()) {
                        throw new IOException("the API server is away");
                    }
                    return upstream.getSocketFactory().createSocket(server.getHost(), port);
                },
                server.getPort(),
                Duration.ZERO);
        return new ApiProxy(
                link, "https://" + address.getHostAddress() + ":" + link.port(), own.certificate(), server.getPort());
    }

    /** Cuts the open connections, and each new one until {@link #comeBack}. */
    void goAway() {
        link.pointAt(0);
        link.cut();
    }

    void comeBack() {
        link.pointAt(serverPort);
    }

    @Override
    public void close() throws IOException {
        link.close();
    }
}
