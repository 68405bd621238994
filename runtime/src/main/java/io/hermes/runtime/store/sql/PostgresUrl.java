package io.hermes.runtime.store.sql;

import static io.hermes.runtime.store.sql.PostgresUri.refused;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the driver is given for a {@code postgresql://} URI or a JDBC URL. The driver logs URLs, so its own holds only
 * hosts and the database.
 */
public record PostgresUrl(String jdbc, Map<String, String> properties) {
    /**
     * Throws {@link IllegalArgumentException} with the reason for a URL that cannot mean what it means to libpq.
     *
     * @param authority a file of CA certificates to verify the server against
     */
    public static PostgresUrl parse(String text, Optional<Path> authority) {
        return parse(text, new PostgresTls(authority, Optional.of(usersRoot()).filter(Files::exists)));
    }

    static PostgresUrl parse(String text, PostgresTls tls) {
        Map<String, String> keywords = PostgresUri.keywords(text.strip());
        Map<String, String> properties = tls.applyTo(PostgresParameters.properties(keywords));
        List<String> servers = serverList(keywords.getOrDefault("host", ""), keywords.getOrDefault("port", ""));
        properties.putIfAbsent("ApplicationName", keywords.getOrDefault("fallback_application_name", "hermes"));
        String timeout = properties.get("connectTimeout");
        if (timeout != null) {
            // libpq gives each host this long, logging in included.
            properties.putIfAbsent("loginTimeout", Long.toString(Long.parseLong(timeout) * servers.size()));
        }
        String database = URLEncoder.encode(keywords.getOrDefault("dbname", ""), UTF_8);
        return new PostgresUrl("jdbc:postgresql://" + String.join(",", servers) + "/" + database, properties);
    }

    private static List<String> serverList(String hostList, String portList) {
        List<String> hosts = Splitter.on(',').splitToList(hostList);
        List<String> ports = Splitter.on(',').splitToList(portList);
        if (ports.size() != 1 && ports.size() != hosts.size()) {
            throw refused("has %d ports for %d hosts. Give one for all, or one for each"
                    .formatted(ports.size(), hosts.size()));
        }
        List<String> servers = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            servers.add(host(hosts.get(i)) + ":" + port(ports.get(ports.size() == 1 ? 0 : i)));
        }
        return servers;
    }

    private static String host(String host) {
        if (host.isEmpty() || host.startsWith("/") || host.startsWith("@")) {
            throw refused("means a Unix socket, which Hermes cannot use. Name a host, such as localhost");
        }
        if (host.contains(":") && InetAddresses.isInetAddress(host.replaceFirst("%\\w+$", ""))) {
            return "[" + host + "]";
        }
        if (!host.matches("[\\w.-]+")) {
            throw refused("has a host that is neither a name nor an address");
        }
        return host;
    }

    private static int port(String port) {
        int number = port.isEmpty() ? 5432 : port.matches("\\d{1,5}") ? Integer.parseInt(port) : 0;
        if (number < 1 || number > 65_535) {
            throw refused("has a port that is no number from 1 to 65535. In a password, write / as %2F");
        }
        return number;
    }

    /** Where libpq and the driver look for CAs when none is given. */
    static Path usersRoot() {
        return Path.of(System.getProperty("user.home"), ".postgresql", "root.crt");
    }

    /** Each {@code HOST:PORT}, with commas between them. */
    String servers() {
        return jdbc.substring(jdbc.indexOf("//") + 2, jdbc.lastIndexOf('/'));
    }

    @Override
    public String toString() {
        int name = jdbc.lastIndexOf('/');
        return jdbc.substring(0, name) + URLDecoder.decode(jdbc.substring(name), UTF_8);
    }
}
