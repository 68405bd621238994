package io.hermes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate and its key, made afresh by openssl as tls.crt and tls.key in a folder. */
public record SelfSigned(Path folder) {
    /** The names are those of subjectAltName, as {@code DNS:ledger,IP:127.0.0.1}. */
    public static SelfSigned in(Path folder, String names) throws IOException, InterruptedException {
        Programs.require("openssl");
        Process process = new ProcessBuilder(
                        ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
                                        + " -keyout tls.key -out tls.crt -subj /CN=" + UUID.randomUUID()
                                        + " -addext subjectAltName=" + names)
                                .split(" ", -1))
                .directory(Files.createDirectories(folder).toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(said);
        }
        return new SelfSigned(folder);
    }

    public String certificate() throws IOException {
        return Files.readString(folder.resolve("tls.crt"));
    }

    public String key() throws IOException {
        return Files.readString(folder.resolve("tls.key"));
    }

    /** Presents this certificate, and trusts it alone. */
    public SSLContext context() throws IOException, GeneralSecurityException {
        Certificate certificate = CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(certificate().getBytes(UTF_8)));
        byte[] der = Base64.getMimeDecoder().decode(key().replaceAll("-----.*-----", ""));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "own",
                KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(der)),
                new char[0],
                new Certificate[] {certificate});
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, new char[0]);
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
