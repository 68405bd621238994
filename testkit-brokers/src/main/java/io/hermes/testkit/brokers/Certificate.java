package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for 127.0.0.1, and its key, as PEM. It serves as authority, server and client. */
record Certificate(String pem, String keyPem) {
    private static final String PASSWORD = "changeit";

    static Certificate generate(Path folder) {
        Path file = folder.resolve("certificate.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        var command = new ProcessBuilder(keytool, "-keystore", file.toString(), "-storepass", PASSWORD);
        command.command()
                .addAll(List.of(
                        "-genkeypair -alias broker -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1".split(" ", -1)));
        try {
            command.start().onExit().join();
            KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            return new Certificate(
                    pem("CERTIFICATE", store.getCertificate("broker").getEncoded()),
                    pem(
                            "PRIVATE KEY",
                            store.getKey("broker", PASSWORD.toCharArray()).getEncoded()));
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a server in this JVM, with the certificate that was generated in this folder. */
    static SSLContext serverContext(Path folder) {
        try {
            var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(
                    KeyStore.getInstance(folder.resolve("certificate.p12").toFile(), PASSWORD.toCharArray()),
                    PASSWORD.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String pem(String label, byte[] der) {
        String text = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
    }
}
