package io.hermes.connectors.nats;

import io.hermes.runtime.net.ServerNames;
import io.nats.client.Connection;
import io.nats.client.impl.SocketDataPort;
import java.io.IOException;
import java.io.InputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** The client's socket, with the check of the host name that the client leaves out, and with {@link StoredHeaders}. */
public final class NatsSocket extends SocketDataPort {
    private @Nullable InputStream filtered;

    // The field socket stays the plain one: closing that never waits for a write which a silent server holds up.
    @Override
    public void upgradeToSecure() throws IOException {
        SSLContext context = client().getOptions().getSslContext();
        var secure = (SSLSocket) context.getSocketFactory().createSocket(socket, host, port, true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setServerNames(ServerNames.of(host));
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        in = secure.getInputStream();
        out = secure.getOutputStream();
        filtered = null;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (filtered == null) {
            filtered = new StoredHeaders(in);
        }
        try {
            return filtered.read(into, offset, length);
        } catch (SSLException e) {
            // While it connects, the client would report a refused certificate as a timeout.
            client().getOptions().getErrorListener().exceptionOccurred(client(), e);
            throw e;
        }
    }

    // The class of the field is not public.
    private Connection client() {
        return connection;
    }

    // The client calls this only to end its reader.
    @Override
    public void shutdownInput() throws IOException {
        close();
    }
}
