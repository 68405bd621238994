package io.hermes.runtime.execute.http;

import static java.util.Objects.requireNonNull;

import io.hermes.runtime.net.ServerNames;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.io.ssl.SslClientConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Gives each connection the TLS of its own executor, also inside a proxy's tunnel, where Jetty would use the client's. */
final class TlsEngines extends SslContextFactory.Client implements SslClientConnectionFactory.SslEngineFactory {
    TlsEngines() {
        setHostnameVerifier((host, session) -> {
            try {
                return jdkChecks(host)
                        || ServerNames.certifies((X509Certificate) session.getPeerCertificates()[0], host);
            } catch (SSLPeerUnverifiedException | CertificateParsingException e) {
                return false;
            }
        });
    }

    @Override
    protected void doStart() {
        // Each pool brings its own. Loading the system's authorities for this one would only slow the start.
    }

    @Override
    public SSLEngine newSslEngine(String host, int port, Map<String, Object> context) {
        var destination = (Destination) requireNonNull(context.get(Destination.CONTEXT_KEY));
        SSLEngine engine =
                ((HttpConnections.Pool) destination.getOrigin().getTag()).tls().newSSLEngine(host, port);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setServerNames(ServerNames.of(host));
        parameters.setEndpointIdentificationAlgorithm(jdkChecks(host) ? "HTTPS" : "");
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** The JDK refuses a name with an underscore, whatever the certificate says. */
    private static boolean jdkChecks(String host) {
        return !host.contains("_");
    }
}
