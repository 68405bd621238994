package io.hermes.runtime.net;

import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import java.time.Duration;
import java.util.Optional;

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
}
