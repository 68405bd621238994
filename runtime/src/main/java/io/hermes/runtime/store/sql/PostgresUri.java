package io.hermes.runtime.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a URL apart into libpq's keywords, as libpq does. Any part of a mistyped URL may be a piece of its password, so
 * no error repeats a value.
 */
final class PostgresUri {
    private static final Pattern PARTS =
            Pattern.compile("(?:postgres|postgresql|jdbc:postgresql)://(?:(?<user>[^:@/]*)(?::(?<password>[^@/]*))?@)?"
                    + "(?<hosts>[^/?]*)(?:/(?<dbname>[^?]*))?(?:\\?(?<query>.*))?");
    private static final Pattern HOST = Pattern.compile("(?:\\[(?<address>[^]]+)]|(?<name>[^:\\[]*))(?::(?<port>.*))?");
    private static final Pattern PASSWORD_PARAMETER = Pattern.compile("(?i)password\\s*=");
    private static final Set<String> SECRETS = Set.of("password", "sslpassword");

    private final Map<String, String> keywords = new LinkedHashMap<>();
    private final boolean jdbc;

    private PostgresUri(boolean jdbc) {
        this.jdbc = jdbc;
    }

    /** Throws {@link IllegalArgumentException} with the reason for a URL that is refused. */
    static Map<String, String> keywords(String url) {
        // JDBC may leave the host out.
        Matcher parts = PARTS.matcher(url.replaceFirst("^jdbc:postgresql:(?!//)/?", "jdbc:postgresql://localhost/"));
        if (!parts.matches()) {
            throw refused(
                    "is not of the form postgresql://USER:PASSWORD@HOST:5432/DATABASE or jdbc:postgresql://HOST/DATABASE");
        }
        var uri = new PostgresUri(url.startsWith("jdbc:"));
        uri.read(parts);
        return uri.keywords;
    }

    static IllegalArgumentException refused(String why) {
        return new IllegalArgumentException("the database URL " + why);
    }

    private void read(Matcher parts) {
        String query = part(parts, "query");
        if ((part(parts, "hosts") + part(parts, "dbname")).contains("@")) {
            throw refused(
                    "has an @ after its host begins. In a user, password or database, write @ as %40 and / as %2F");
        }
        if (part(parts, "user").contains("?")
                || PASSWORD_PARAMETER.matcher(part(parts, "password")).find()) {
            throw refused(
                    "has an @ in a parameter, which libpq takes for the end of the user. Write it as %40, or put /DATABASE before the ?");
        }
        for (String keyword : List.of("user", "password", "dbname")) {
            put(keyword, decode(keyword, part(parts, keyword)));
        }
        readHosts(part(parts, "hosts"));
        List<String> parameters =
                query.isEmpty() ? List.of() : Splitter.on('&').splitToList(query.replaceFirst("&$", ""));
        boolean mayBePassword = query.contains("@");
        for (int i = 0; i < parameters.size(); i++) {
            mayBePassword |= PASSWORD_PARAMETER.matcher(parameters.get(i)).find();
            readParameter(parameters.get(i), i + 1, mayBePassword);
        }
    }

    private void readHosts(String list) {
        List<String> hosts = new ArrayList<>();
        List<String> ports = new ArrayList<>();
        for (String entry : Splitter.on(',').split(list)) {
            Matcher host = HOST.matcher(entry);
            if (!host.matches()) {
                throw refused("has a malformed host. Write NAME:PORT, or [ADDRESS]:PORT for IPv6");
            }
            hosts.add(decode("host", part(host, "address") + part(host, "name")));
            ports.add(decode("port", part(host, "port")));
        }
        put("host", jdbc && list.isEmpty() ? "localhost" : String.join(",", hosts));
        put("port", String.join(",", ports));
    }

    private void readParameter(String parameter, int position, boolean mayBePassword) {
        List<String> pair =
                Splitter.on('=').limit(2).splitToList(jdbc && parameter.equals("ssl") ? "ssl=true" : parameter);
        if (pair.size() < 2 || (!jdbc && pair.get(1).contains("="))) {
            throw refused("needs exactly one = in its parameter number " + position
                    + ". In a value, write = as %3D and & as %26");
        }
        String name = decode("parameters", pair.get(0));
        if (!PostgresParameters.isKnown(name) && !name.equals("ssl") && !name.equals("requiressl")) {
            throw refused("has an unknown parameter, "
                    + (mayBePassword ? "number " + position + ". In a password, write & as %26" : name));
        }
        // To JDBC a + is a space. In a password it is far more often meant as itself.
        String value =
                decode(name, jdbc && !SECRETS.contains(name) ? pair.get(1).replace('+', ' ') : pair.get(1));
        switch (name) {
            case "ssl" -> readSsl(value);
            case "requiressl" -> put("sslmode", value.startsWith("1") ? "require" : "prefer");
            default -> put(PostgresParameters.keyword(name), value);
        }
    }

    /** libpq and JDBC both know {@code ssl=true}, and mean different things by it. */
    private void readSsl(String value) {
        if (value.equals("true") && jdbc) {
            keywords.putIfAbsent("sslmode", "verify-full");
        } else if (value.equals("true")) {
            put("sslmode", "require");
        } else if (!(jdbc && value.equals("false"))) {
            throw refused("has a value for ssl other than true. Use sslmode");
        }
    }

    private void put(String keyword, String value) {
        if (!SECRETS.contains(keyword) && PASSWORD_PARAMETER.matcher(value).find()) {
            throw refused(
                    "has a password inside its " + keyword + ". Begin the parameters with ? and part them with &");
        }
        keywords.put(keyword, value);
    }

    private static String part(Matcher parts, String group) {
        String found = parts.group(group);
        return found == null ? "" : found;
    }

    private static String decode(String what, String encoded) {
        if (Pattern.compile("%(?!\\p{XDigit}{2})|%00").matcher(encoded).find()) {
            throw refused("has a bare % or %00 in its " + what + ". Write % as %25");
        }
        return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
    }
}
