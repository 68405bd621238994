package io.hermes.runtime.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.hermes.rules.manifest.ManifestFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Reads certificates and keys in PEM. Each failure is an IllegalArgumentException that names where the text is from. */
public record Pem(String source, String text) {
    private static final Pattern KEY =
            Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");
    private static final char[] NO_PASSWORD = {};

    public static Pem read(Path file) {
        try {
            return new Pem("the file " + file, Files.readString(file));
        } catch (IOException e) {
            throw new IllegalArgumentException(file + ": " + ManifestFiles.describe(e), e);
        }
    }

    /** The text may be a key. */
    @Override
    public String toString() {
        return source;
    }

    public List<X509Certificate> certificates() {
        try {
            List<X509Certificate> found =
                    CertificateFactory.getInstance("X.509")
                            .generateCertificates(new ByteArrayInputStream(text.getBytes(UTF_8)))
                            .stream()
                            .map(X509Certificate.class::cast)
                            .toList();
            if (found.isEmpty()) {
                throw new CertificateException("it is empty");
            }
            return found;
        } catch (CertificateException e) {
            throw new IllegalArgumentException(source + " does not hold PEM certificates", e);
        }
    }

    /** Trusts these authorities, or the system's if there are none. */
    public static X509TrustManager trusting(List<X509Certificate> authorities)
            throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (X509Certificate authority : authorities) {
            store.setCertificateEntry("ca" + store.size(), authority);
        }
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities.isEmpty() ? null : store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** Presents this chain, with its key. */
    public KeyManager[] presentedWith(Pem key) throws GeneralSecurityException, IOException {
        X509Certificate[] chain = certificates().toArray(X509Certificate[]::new);
        PrivateKey privateKey = key.privateKey(chain[0].getPublicKey());
        if (!belongTogether(privateKey, chain[0].getPublicKey())) {
            throw new IllegalArgumentException(key + " does not hold the key of the first certificate in " + source);
        }
        KeyStore store = emptyStore();
        store.setKeyEntry("own", privateKey, NO_PASSWORD, chain);
        var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    private static boolean belongTogether(PrivateKey key, PublicKey of) throws GeneralSecurityException {
        if (key instanceof RSAKey own && of instanceof RSAKey certified) {
            return own.getModulus().equals(certified.getModulus());
        }
        var signature = Signature.getInstance(of.getAlgorithm().equals("EC") ? "SHA256withECDSA" : of.getAlgorithm());
        signature.initSign(key);
        signature.update(of.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(of);
        signature.update(of.getEncoded());
        return signature.verify(signed);
    }

    private PrivateKey privateKey(PublicKey of) throws GeneralSecurityException {
        Matcher pem = KEY.matcher(text);
        if (!pem.find()) {
            throw new IllegalArgumentException(source + " does not hold an unencrypted PEM private key");
        }
        byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
        return KeyFactory.getInstance(of.getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(pem.group(1) == null ? der : toPkcs8(der, of)));
    }

    // cert-manager writes PKCS #1 and SEC 1 keys, and the JDK reads only PKCS #8: a version, an algorithm and that key.
    private static byte[] toPkcs8(byte[] key, PublicKey of) {
        byte[] info = of.getEncoded();
        int start = info[1] >= 0 ? 2 : 2 + (info[1] & 0x7f);
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
        return der(0x30, Bytes.concat(new byte[] {2, 1, 0}, algorithm, der(0x04, key)));
    }

    private static byte[] der(int tag, byte[] content) {
        int size = content.length;
        byte[] length = size < 128
                ? new byte[] {(byte) size}
                : size < 256
                        ? new byte[] {(byte) 0x81, (byte) size}
                        : new byte[] {(byte) 0x82, (byte) (size >> 8), (byte) size};
        return Bytes.concat(new byte[] {(byte) tag}, length, content);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
