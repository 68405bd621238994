package io.hermes.runtime.store.sql;

import static io.hermes.runtime.store.sql.PostgresUri.refused;
import static java.util.Map.entry;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What each of libpq's parameters is to the JDBC driver, which would silently ignore those that it does not know. */
final class PostgresParameters {
    private static final String ANY = "(?s).*";
    private static final String NUMBER = "\\d{1,6}";
    private static final String METHOD = "!?(password|md5|gss|sspi|scram-sha-256|none)";
    private static final String SSL_MODES = "disable|allow|prefer|require|verify-ca|verify-full";

    /**
     * One parameter.
     *
     * @param property the driver's name for it; empty where the driver is told in another way, or need not be
     * @param values a pattern for those that Hermes can honour
     */
    private record Parameter(String property, String values, String inWords, UnaryOperator<String> translate) {}

    private static final Map<String, Parameter> SUPPORTED = Map.ofEntries(
            entry("host", text("")),
            entry("port", text("")),
            entry("dbname", text("")),
            entry("user", text("user")),
            entry("password", text("password")),
            entry("options", text("options")),
            entry("application_name", text("ApplicationName")),
            entry("fallback_application_name", text("")),
            entry("client_encoding", oneOf("", "UTF8|utf8|UTF-8|utf-8")),
            entry("connect_timeout", number("connectTimeout")),
            entry("keepalives", toggle("tcpKeepAlive", "0", "1")),
            entry("load_balance_hosts", toggle("loadBalanceHosts", "disable", "random")),
            entry("target_session_attrs", oneOf("", "any|read-write|primary")),
            entry("channel_binding", oneOf("channelBinding", "disable|prefer|require")),
            entry(
                    "require_auth",
                    new Parameter(
                            "requireAuth",
                            METHOD + "(," + METHOD + ")*",
                            "a list of password, md5, gss, sspi, scram-sha-256 and none",
                            UnaryOperator.identity())),
            entry("gssencmode", oneOf("gssEncMode", "disable|prefer|require")),
            entry("krbsrvname", text("kerberosServerName")),
            entry("sslmode", oneOf("sslmode", SSL_MODES)),
            entry("sslnegotiation", oneOf("sslNegotiation", "postgres|direct")),
            entry("sslrootcert", text("sslrootcert")),
            entry("sslcert", text("sslcert")),
            entry("sslkey", text("sslkey")),
            entry("sslpassword", text("sslpassword")),
            entry("sslcertmode", oneOf("", "allow")),
            entry("sslcompression", oneOf("", "0")),
            entry("sslsni", oneOf("", "1")),
            entry("ssl_min_protocol_version", oneOf("", "TLSv1|TLSv1.1|TLSv1.2")),
            // The driver's own, for which libpq has no word.
            entry("prepareThreshold", number("prepareThreshold")),
            entry("preparedStatementCacheQueries", number("preparedStatementCacheQueries")),
            entry("currentSchema", text("currentSchema")),
            entry("loginTimeout", number("loginTimeout")),
            entry("socketTimeout", number("socketTimeout")),
            entry("hostRecheckSeconds", number("hostRecheckSeconds")),
            entry("tcpKeepAlive", oneOf("tcpKeepAlive", "true|false")),
            entry("loadBalanceHosts", oneOf("loadBalanceHosts", "true|false")),
            entry("targetServerType", oneOf("", "any|primary|master")));

    private static final Map<String, String> JDBC_SPELLINGS = Map.of(
            "ApplicationName", "application_name",
            "connectTimeout", "connect_timeout",
            "channelBinding", "channel_binding",
            "requireAuth", "require_auth",
            "gssEncMode", "gssencmode",
            "kerberosServerName", "krbsrvname",
            "sslNegotiation", "sslnegotiation");

    private static final Set<String> UNSUPPORTED = Set.of(("hostaddr passfile service replication requirepeer"
                    + " keepalives_idle keepalives_interval keepalives_count tcp_user_timeout sslcrl sslcrldir"
                    + " sslkeylogfile ssl_max_protocol_version min_protocol_version max_protocol_version gsslib"
                    + " gssdelegation scram_client_key scram_server_key oauth_issuer oauth_client_id"
                    + " oauth_client_secret oauth_scope sslfactory")
            .split(" ", -1));

    private PostgresParameters() {}

    static boolean isKnown(String name) {
        return SUPPORTED.containsKey(keyword(name)) || UNSUPPORTED.contains(name);
    }

    /** Gives libpq's word for a parameter that JDBC spells otherwise. */
    static String keyword(String name) {
        return JDBC_SPELLINGS.getOrDefault(name, name);
    }

    /** Gives the driver's properties. As in libpq, an empty text is as good as none. */
    static Map<String, String> properties(Map<String, String> keywords) {
        Map<String, String> properties = new HashMap<>();
        keywords.forEach((keyword, value) -> {
            Parameter parameter = SUPPORTED.get(keyword);
            if (parameter == null) {
                throw refused("sets " + keyword + ", which Hermes cannot honour. Remove it");
            }
            if (!value.matches(parameter.values())) {
                throw refused(
                        "has a value for %s that Hermes cannot honour. Use %s".formatted(keyword, parameter.inWords()));
            }
            if (!value.isEmpty() && !parameter.property().isEmpty()) {
                properties.put(parameter.property(), parameter.translate().apply(value));
            }
        });
        return properties;
    }

    private static Parameter text(String property) {
        return new Parameter(property, ANY, "any text", UnaryOperator.identity());
    }

    private static Parameter number(String property) {
        return new Parameter(property, NUMBER, "a whole number from 0", UnaryOperator.identity());
    }

    private static Parameter oneOf(String property, String values) {
        return new Parameter(property, values, values.replace("|", " or "), UnaryOperator.identity());
    }

    private static Parameter toggle(String property, String off, String on) {
        return new Parameter(property, off + "|" + on, off + " or " + on, value -> Boolean.toString(value.equals(on)));
    }
}
