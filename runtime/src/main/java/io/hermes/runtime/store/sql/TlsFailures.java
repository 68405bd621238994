package io.hermes.runtime.store.sql;

import com.google.common.base.Throwables;
import java.io.FileNotFoundException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.sql.SQLException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Words the driver's TLS failures, which name neither the server nor a remedy. */
final class TlsFailures {
    private static final String GIVE_CA =
            "Give the CA that signed the server's certificate, in PEM, with --database-ca, caSecretRef or sslrootcert";

    private TlsFailures() {}

    /** Gives nothing for a failure of another kind. */
    static Optional<String> explain(SQLException failure, PostgresUrl url) {
        return reason(failure, url).map(reason -> "TLS with " + url.servers() + " failed: " + reason);
    }

    private static Optional<String> reason(SQLException failure, PostgresUrl url) {
        String said = String.valueOf(failure.getMessage());
        String root = url.properties()
                .getOrDefault("sslrootcert", PostgresUrl.usersRoot().toString());
        if (said.contains(root) && has(failure, FileNotFoundException.class)) {
            return Optional.of(
                    url.properties().containsKey("sslrootcert")
                            ? "the CA file " + root + " is missing or cannot be read. " + GIVE_CA
                            : "sslmode=%s needs a CA, but none is given and %s cannot be read. %s, or use sslmode=verify-full&sslrootcert=system for a public CA"
                                    .formatted(url.properties().get("sslmode"), root, GIVE_CA));
        }
        // An empty file loads, and fails in the handshake for want of trust anchors.
        if ((said.contains(root) && has(failure, GeneralSecurityException.class))
                || (has(failure, InvalidAlgorithmParameterException.class)
                        && Throwables.getRootCause(failure).toString().contains("trustAnchors"))) {
            return Optional.of("the CA file " + root + " holds no readable certificate. " + GIVE_CA);
        }
        if (has(failure, CertificateExpiredException.class) || has(failure, CertificateNotYetValidException.class)) {
            return Optional.of(
                    "the server's certificate is not valid now (%s). Renew it, or correct this machine's clock"
                            .formatted(Throwables.getRootCause(failure).getMessage()));
        }
        if (has(failure, SSLException.class) && has(failure, CertificateException.class)) {
            String trusted =
                    url.properties().containsKey("sslfactory") ? "the JVM's trusted CAs" : "the CAs in " + root;
            return Optional.of("the server's certificate cannot be verified by " + trusted + ". " + GIVE_CA);
        }
        // The driver gives these two no cause and no state of their own.
        if (said.contains("PgjdbcHostnameVerifier")) {
            return Optional.of(
                    "the server's certificate is not for that host name. Put a name from the certificate in the URL, or give the CA's file and sslmode=verify-ca, which does not check the name");
        }
        if (said.contains("does not support SSL")) {
            return Optional.of(
                    "the server offers no TLS. Set ssl = on in PostgreSQL, or connect in plain text with sslmode=disable and no CA");
        }
        return Optional.empty();
    }

    private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
        return Throwables.getCausalChain(failure).stream().anyMatch(cause::isInstance);
    }
}
