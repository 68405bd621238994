package io.hermes.connectors.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.kind.Checks;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a database is. It takes none of the driver's properties, some of which load classes or read files. */
record DatabaseUrl(String host, int port, String database) {
    private static final int USUAL_PORT = 5432;
    private static final Pattern FORM = Pattern.compile(
            "postgres(?:ql)?://([\\w.-]+|\\[[0-9a-fA-F:.]+])(?::([0-9]{1,5}))?/((?:[^/%#\\s]|%(?!00)\\p{XDigit}{2})++)");

    /** No message quotes the URL, which may hold a password. */
    static DatabaseUrl parse(String url) {
        Checks.require(!url.contains("@"), "the URL holds a login; set username and passwordSecretRef instead");
        Checks.require(
                !url.contains("?"),
                "the URL takes no properties; remove the ? and what follows, and set tls, username or passwordSecretRef");
        Matcher parts = FORM.matcher(url);
        Checks.require(
                parts.matches(), "the URL must name one server and a database, as postgresql://host:5432/database");
        int port = parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2));
        Checks.require(port >= 1 && port <= 65535, "the port is " + port + ", and must be from 1 to 65535");
        return new DatabaseUrl(
                parts.group(1), port, URLDecoder.decode(parts.group(3).replace("+", "%2B"), UTF_8));
    }

    String server() {
        return host + ":" + port;
    }

    String jdbc() {
        return "jdbc:postgresql://" + server() + "/" + URLEncoder.encode(database, UTF_8);
    }

    @Override
    public String toString() {
        return "PostgreSQL at " + server() + "/" + database;
    }
}
