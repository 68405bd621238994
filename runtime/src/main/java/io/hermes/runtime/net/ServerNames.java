package io.hermes.runtime.net;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLParameters;

/** Host names in TLS, where the JDK falls short: it sends no name without a dot, and refuses one with an underscore. */
public final class ServerNames {
    private static final Integer DNS_NAME = 2;

    private ServerNames() {}

    /** The server name indication for a host. An address has none, nor has a name with an underscore: Java servers would hang up. */
    public static List<SNIServerName> of(String host) {
        if (InetAddresses.isInetAddress(host) || InetAddresses.isUriInetAddress(host)) {
            return List.of();
        }
        try {
            return List.of(new SNIHostName(plain(host)));
        } catch (IllegalArgumentException notAllowedThere) {
            return List.of();
        }
    }

    /** Makes a client's parameters ask for this host, and accept only a certificate that is for it. */
    public static SSLParameters checking(String host, SSLParameters parameters) {
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setServerNames(of(host));
        return parameters;
    }

    /** Tells whether a certificate is for a name, itself or by a wildcard for its first label. */
    public static boolean certifies(X509Certificate certificate, String host) throws CertificateParsingException {
        String name = plain(host);
        String wildcard = name.replaceFirst("^[^.]+(?=\\.[^.]+\\.)", "*");
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names != null
                && names.stream()
                        .filter(entry -> DNS_NAME.equals(entry.get(0)))
                        .map(entry -> plain(String.valueOf(entry.get(1))))
                        .anyMatch(certified -> certified.equals(name) || certified.equals(wildcard));
    }

    private static String plain(String host) {
        return CharMatcher.is('.').trimTrailingFrom(host).toLowerCase(Locale.ROOT);
    }
}
