package io.hermes.runtime.net;

import io.hermes.crds.runtime.RuntimeSpec.ServerTls;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** What the ports present: tls.crt and tls.key in a folder, as a TLS Secret is mounted. It follows changes to them. */
public final class ServerCertificate implements AutoCloseable {
    final WatchedPem<SSLContext> context;

    /** Throws IllegalArgumentException if the files are not a certificate and its key. */
    public ServerCertificate(Path folder) {
        try {
            context = new WatchedPem<>(
                    List.of(folder.resolve(ServerTls.CERTIFICATE), folder.resolve(ServerTls.KEY)), pems -> {
                        SSLContext made = SSLContext.getInstance("TLS");
                        made.init(pems.get(0).presentedWith(pems.get(1)), new TrustManager[0], null);
                        return made;
                    });
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException(
                    folder + " does not hold a certificate and its key: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
