package io.hermes.runtime.net;

import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.protocols.ssl.UndertowXnioSsl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.xnio.ChannelListener;
import org.xnio.ChannelListeners;
import org.xnio.OptionMap;
import org.xnio.Options;
import org.xnio.StreamConnection;
import org.xnio.XnioWorker;
import org.xnio.channels.AcceptingChannel;
import org.xnio.ssl.SslConnection;

/** Where one of the two servers listens, and whether with TLS. */
public record Listener(String bind, int port, Optional<ServerCertificate> certificate) {
    /** Cloud balancers keep an idle connection for up to 600 s, and answer 502 if the server closes it as they send. */
    public static final Duration IDLE = Duration.ofSeconds(620);

    public Undertow.Builder server() {
        Undertow.Builder server =
                Undertow.builder().setServerOption(UndertowOptions.NO_REQUEST_TIMEOUT, (int) IDLE.toMillis());
        return certificate.isPresent()
                ? server.addHttpsListener(port, bind, certificate.get().context.current())
                : server.addHttpListener(port, bind);
    }

    /** Starts a server that was built from {@link #server}. Open connections outlast a change of certificate. */
    public void start(Undertow server) {
        server.start();
        certificate.ifPresent(own -> own.context.follow(server.getListenerInfo().get(0)::setSslContext));
    }

    /** Listens, for a server that needs each connection before Undertow has it. TLS is undone by then. */
    public AcceptingChannel<? extends StreamConnection> accept(
            XnioWorker worker, OptionMap options, ChannelListener<StreamConnection> opened) throws IOException {
        var address = new InetSocketAddress(InetAddress.getByName(bind), port);
        AcceptingChannel<? extends StreamConnection> socket;
        if (certificate.isPresent()) {
            WatchedPem<SSLContext> context = certificate.get().context;
            var tls = new UndertowXnioSsl(
                    worker.getXnio(), OptionMap.create(Options.USE_DIRECT_BUFFERS, true), context.current());
            socket = tls.createSslConnectionServer(
                    worker, address, ChannelListeners.<SslConnection>openListenerAdapter(opened), options);
            context.follow(tls::updateSSLContext);
        } else {
            socket = worker.createStreamConnectionServer(
                    address, ChannelListeners.<StreamConnection>openListenerAdapter(opened), options);
        }
        socket.resumeAccepts();
        return socket;
    }
}
