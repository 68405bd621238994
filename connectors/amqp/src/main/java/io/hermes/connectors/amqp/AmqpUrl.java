package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import io.hermes.rules.kind.Checks;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of {@code amqp://host:port/vhost}. */
record AmqpUrl(boolean secure, HostAndPort address, String virtualHost) {
    private static final Pattern FORM = Pattern.compile("amqp(s?)://([^@/?# ]+)/?([^/?# ]*)");

    /** The message of what it throws leaves the URL out, which may hold a password. */
    static AmqpUrl parse(String url) {
        Matcher parts = FORM.matcher(url);
        Checks.require(
                parts.matches(),
                "write amqp://host:port/vhost or amqps://host:port/vhost, with %2F for a / in the vhost,"
                        + " and give the login as username and passwordSecretRef");
        boolean secure = !parts.group(1).isEmpty();
        try {
            // URI finds no host in a name with an underscore, which Compose services have.
            var address = HostAndPort.fromString(parts.group(2)).requireBracketsForIPv6();
            Checks.require(!address.getHost().isEmpty(), "no host");
            String virtualHost = URLDecoder.decode(parts.group(3).replace("+", "%2B"), UTF_8);
            return new AmqpUrl(
                    secure, address.withDefaultPort(secure ? 5671 : 5672), virtualHost.isEmpty() ? "/" : virtualHost);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "write a host, a port of up to 65535 and a percent-encoded vhost, as in amqp://rabbitmq:5672/shop",
                    e);
        }
    }
}
