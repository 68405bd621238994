package io.hermes.runtime.net;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** A file of authorities that every TLS client of the process trusts beside the system's, unless it names its own. */
public final class CaBundle implements AutoCloseable {
    private static volatile @Nullable CaBundle installed;

    private final SSLContext before = SSLContext.getDefault();
    private final WatchedPem<X509TrustManager> trust;

    private CaBundle(Path file) throws GeneralSecurityException, IOException {
        List<X509Certificate> system = List.of(Pem.trusting(List.of()).getAcceptedIssuers());
        trust = new WatchedPem<>(
                List.of(file),
                pems -> Pem.trusting(Stream.concat(system.stream(), pems.get(0).certificates().stream())
                        .toList()));
    }

    /**
     * Holds until it is closed, and follows changes to the file.
     *
     * @throws IllegalArgumentException if the file holds no certificates
     */
    public static CaBundle install(Path file) {
        try {
            var bundle = new CaBundle(file);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {bundle.new Current()}, null);
            SSLContext.setDefault(context);
            installed = bundle;
            return bundle;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException(file + " cannot be trusted: " + e.getMessage(), e);
        }
    }

    /** What the default context trusts, for a client that needs a context of its own. */
    public static TrustManager trustOfThisProcess() throws GeneralSecurityException, IOException {
        CaBundle bundle = installed;
        return bundle == null ? Pem.trusting(List.of()) : bundle.new Current();
    }

    @Override
    public void close() {
        trust.close();
        installed = null;
        SSLContext.setDefault(before);
    }

    /** The JDK adds the checks of host name and algorithms around a trust manager of this plain kind. */
    private final class Current implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            trust.current().checkClientTrusted(chain, authType);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            trust.current().checkServerTrusted(chain, authType);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return trust.current().getAcceptedIssuers();
        }
    }
}
