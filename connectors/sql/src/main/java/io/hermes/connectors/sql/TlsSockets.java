package io.hermes.connectors.sql;

import static java.util.Objects.requireNonNull;

import io.hermes.runtime.net.ServerNames;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.postgresql.PGProperty;
import org.postgresql.ssl.WrappedFactory;

/** Gives the driver an executor's TLS context. The driver takes only a class's name and a text, which is the context's key here. */
public final class TlsSockets extends WrappedFactory {
    private static final Map<String, SSLContext> CONTEXTS = new ConcurrentHashMap<>();

    public TlsSockets(Properties properties) {
        factory = requireNonNull(
                        CONTEXTS.get(PGProperty.SSL_FACTORY_ARG.getOrDefault(properties)), "the executor is closed")
                .getSocketFactory();
    }

    static String register(SSLContext context) {
        String key = UUID.randomUUID().toString();
        CONTEXTS.put(key, context);
        return key;
    }

    static void forget(String key) {
        CONTEXTS.remove(key);
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        var socket = (SSLSocket) super.createSocket(plain, host, port, autoClose);
        SSLParameters checksHostName = socket.getSSLParameters();
        checksHostName.setEndpointIdentificationAlgorithm("HTTPS");
        checksHostName.setServerNames(ServerNames.of(host));
        socket.setSSLParameters(checksHostName);
        return socket;
    }
}
