package io.hermes.runtime.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which proxy a call goes through, by HTTPS_PROXY, HTTP_PROXY and NO_PROXY in either case. */
public final class Proxies {
    private static final Logger LOG = LoggerFactory.getLogger(Proxies.class);
    private static final Pattern URL =
            Pattern.compile("(?i)(?:http://)?(?:([^/]*)@)?([-\\w.]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/?");
    private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.0/8", "::1");

    /**
     * A proxy.
     *
     * @param authorization the value of Proxy-Authorization
     */
    public record Server(String host, int port, Optional<String> authorization) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    private final Map<String, Server> byScheme = new HashMap<>();
    private final List<BiPredicate<String, Integer>> direct = new ArrayList<>();

    private Proxies(Map<String, String> environment) {
        for (String scheme : List.of("http", "https")) {
            String name = scheme.toUpperCase(Locale.ROOT) + "_PROXY";
            String url = variable(environment, name);
            if (!url.isEmpty()) {
                byScheme.put(scheme, server(name, url));
            }
        }
        if (!byScheme.isEmpty()) {
            LOOPBACK.forEach(entry -> direct.add(exception(entry)));
            Splitter.onPattern("[,\\s]")
                    .omitEmptyStrings()
                    .split(variable(environment, "NO_PROXY").toLowerCase(Locale.ROOT))
                    .forEach(entry -> direct.add(exception(entry)));
        }
    }

    /** Throws IllegalArgumentException, without quoting a login, if a proxy's URL is malformed. */
    public static Proxies of(Map<String, String> environment) {
        return new Proxies(environment);
    }

    /** The proxies, by the scheme of the targets that each serves. */
    public Map<String, Server> byScheme() {
        return Map.copyOf(byScheme);
    }

    /** Decides by the host as it is written. No name is resolved. */
    public Optional<Server> to(String scheme, String host, int port) {
        return Optional.ofNullable(byScheme.get(scheme.toLowerCase(Locale.ROOT)))
                .filter(server -> {
                    String bare = CharMatcher.anyOf("[].").trimFrom(host).toLowerCase(Locale.ROOT);
                    return direct.stream().noneMatch(exception -> exception.test(bare, port));
                });
    }

    /** Makes the JDK's own clients, such as the one that exports spans, choose in the same way. They send no login. */
    public void installForJdkClients() {
        if (byScheme.isEmpty()) {
            return;
        }
        ProxySelector.setDefault(new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                int port = uri.getPort() >= 0 ? uri.getPort() : "https".equals(uri.getScheme()) ? 443 : 80;
                return List.of(to(uri.getScheme(), Strings.nullToEmpty(uri.getHost()), port)
                        .map(server -> new Proxy(Proxy.Type.HTTP, new InetSocketAddress(server.host(), server.port())))
                        .orElse(Proxy.NO_PROXY));
            }

            @Override
            public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {
                // There is no other to try.
            }
        });
    }

    private static String variable(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty()
                ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "").strip()
                : value;
    }

    private static Server server(String variable, String url) {
        Matcher parts = URL.matcher(url);
        int port = !parts.matches() ? 0 : parts.group(3) == null ? 80 : Integer.parseInt(parts.group(3));
        if (port < 1
                || port > 65535
                || Pattern.compile("%(?!\\p{XDigit}{2})").matcher(url).find()) {
            throw new IllegalArgumentException(variable + " must be http://HOST:PORT or http://USER:PASSWORD@HOST:PORT,"
                    + " with the login percent-encoded. Hermes speaks neither TLS nor SOCKS to a proxy");
        }
        return new Server(
                parts.group(2),
                port,
                Optional.ofNullable(parts.group(1))
                        .map(login -> URLDecoder.decode(login.replace("+", "%2B"), UTF_8))
                        .map(login -> "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8))));
    }

    private static BiPredicate<String, Integer> exception(String entry) {
        try {
            if (entry.equals("*")) {
                return (host, port) -> true;
            }
            int slash = entry.indexOf('/');
            if (slash >= 0) {
                return range(
                        InetAddresses.forString(entry.substring(0, slash)),
                        Integer.parseInt(entry.substring(slash + 1)));
            }
            HostAndPort written = HostAndPort.fromString(entry);
            String domain = CharMatcher.anyOf("*.").trimFrom(written.getHost());
            BiPredicate<String, Integer> sameHost = InetAddresses.isInetAddress(domain)
                    ? range(
                            InetAddresses.forString(domain),
                            8 * InetAddresses.forString(domain).getAddress().length)
                    : (host, port) -> host.equals(domain) || host.endsWith("." + domain);
            return sameHost.and((host, port) -> written.getPortOrDefault(port) == port);
        } catch (IllegalArgumentException e) {
            // Each program reads this variable in its own way, so an entry may be meant for another.
            LOG.warn("NO_PROXY's entry {} is ignored; write a domain, an address, or a range as 10.0.0.0/8", entry);
            return (host, port) -> false;
        }
    }

    private static BiPredicate<String, Integer> range(InetAddress first, int prefix) {
        int free = 8 * first.getAddress().length - prefix;
        Preconditions.checkArgument(prefix >= 0 && free >= 0);
        BigInteger network = InetAddresses.toBigInteger(first).shiftRight(free);
        return (host, port) -> {
            InetAddress address = InetAddresses.isInetAddress(host) ? InetAddresses.forString(host) : null;
            return address != null
                    && address.getAddress().length == first.getAddress().length
                    && InetAddresses.toBigInteger(address).shiftRight(free).equals(network);
        };
    }
}
