package io.hermes.runtime.execute;

import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.net.CaBundle;
import io.hermes.runtime.net.Pem;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Makes a client's TLS context from PEM secrets. */
public final class TlsContexts {
    private TlsContexts() {}

    /**
     * Trusts the system's authorities and the {@link CaBundle}, unless a CA is given.
     *
     * @throws IllegalArgumentException naming the secret that does not hold what it should
     */
    public static SSLContext of(@Nullable Tls tls, Secrets secrets) {
        try {
            if (tls == null) {
                return SSLContext.getDefault();
            }
            TrustManager trust = tls.caSecretRef() == null
                    ? CaBundle.trustOfThisProcess()
                    : Pem.trusting(pem(tls.caSecretRef(), secrets).certificates());
            KeyManager[] identity = tls.certSecretRef() == null || tls.keySecretRef() == null
                    ? null
                    : pem(tls.certSecretRef(), secrets).presentedWith(pem(tls.keySecretRef(), secrets));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity, new TrustManager[] {trust}, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException("TLS cannot be set up: " + e.getMessage(), e);
        }
    }

    private static Pem pem(SecretRef ref, Secrets secrets) {
        return new Pem("the secret " + ref, secrets.text(ref));
    }
}
