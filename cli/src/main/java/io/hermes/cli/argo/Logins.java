package io.hermes.cli.argo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Secrets, certificates and logins, which sources and triggers spell alike. */
final class Logins {
    private final Input input;
    private final String namespace;

    Logins(Input input, String namespace) {
        this.input = input;
        this.namespace = namespace;
    }

    static @Nullable ObjectNode secret(Field selector) {
        return selector.only("name key optional").isSet()
                ? Nodes.object(
                        "name",
                        selector.get("name").required(),
                        "key",
                        selector.get("key").required())
                : null;
    }

    static @Nullable ObjectNode tls(Field tls) {
        tls.only("caCertSecret clientCertSecret clientKeySecret insecureSkipVerify enabled");
        tls.lacks(
                "insecureSkipVerify",
                "Hermes always checks certificates; name the server's CA in caCertSecret, or write enabled: true for a public one");
        return !tls.isSet()
                ? null
                : Nodes.object(
                        "caSecretRef", secret(tls.get("caCertSecret")),
                        "certSecretRef", secret(tls.get("clientCertSecret")),
                        "keySecretRef", secret(tls.get("clientKeySecret")));
    }

    /** For a client whose URL says whether TLS is used. */
    static @Nullable ObjectNode certificates(Field tls) {
        ObjectNode settings = tls(tls);
        return settings == null ? null : Nodes.unlessEmpty(settings);
    }

    /** A URL, which must hold no password, since it will be printed. */
    static String url(Field url) {
        if (url.required().matches("(?s)([^/]*//)?[^/]*@.*")) {
            throw url.refuse("Hermes takes no login in a URL; move it to a Secret, and name that in this resource");
        }
        return url.text();
    }

    static List<String> servers(Field url) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(url.required())
                .map(server -> url(url.with(TextNode.valueOf(server))).replaceFirst("^\\w+://", ""))
                .toList();
    }

    ObjectNode basic(Field auth) {
        auth.only("username password");
        return Nodes.object(
                "username", username(auth.get("username")), "passwordSecretRef", secret(auth.get("password")));
    }

    ObjectNode kafka(Field kafka) {
        Field sasl = kafka.get("sasl").only("mechanism userSecret passwordSecret");
        String mechanism = sasl.get("mechanism").oneOf("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512");
        kafka.lacks("schemaRegistry", "Hermes has no schema registry and no Avro; use JSON on this topic");
        return Nodes.object(
                "bootstrapServers", servers(kafka.get("url")),
                "tls", tls(kafka.get("tls")),
                "sasl",
                        !sasl.isSet()
                                ? null
                                : Nodes.object(
                                        "mechanism",
                                                mechanism.equals("PLAIN") ? null : "ScramSha" + mechanism.substring(10),
                                        "username", username(sasl.get("userSecret")),
                                        "passwordSecretRef", secret(sasl.get("passwordSecret"))));
    }

    ObjectNode nats(Field nats) {
        nats.get("subject").warn("Hermes uses only JetStream; make sure that a stream holds this subject");
        Field auth = nats.get("auth").only("basic token nkey credential");
        ObjectNode tls = tls(nats.get("tls"));
        return Nodes.object(
                        "servers",
                                Lists.transform(
                                        servers(nats.get("url")),
                                        server -> server.contains(":") ? server : server + ":4222"),
                        "tls", tls == null && nats.get("url").text().startsWith("tls:") ? Nodes.object() : tls,
                        "tokenSecretRef", secret(auth.get("token")),
                        "credentialsSecretRef", secret(auth.get(auth.get("nkey").isSet() ? "nkey" : "credential")))
                .setAll(basic(auth.get("basic")));
    }

    /** Hermes has a user's name in the resource, so it is read from its Secret if that is among the files. */
    private String username(Field selector) {
        if (secret(selector) == null) {
            return "";
        }
        String name = selector.get("name").text();
        String key = selector.get("key").text();
        for (Field secret : input.named("Secret", namespace, name)) {
            String encoded = secret.get("data").get(key).text();
            Field plain = secret.get("stringData").get(key);
            if (!secret.get("sops").isSet()
                    && (plain.isSet() || encoded.matches("([\\w+/]{4})*+[\\w+/]{0,3}={0,2}(?<=.{4})"))) {
                return plain.isSet()
                        ? plain.text()
                        : new String(Base64.getMimeDecoder().decode(encoded), UTF_8);
            }
        }
        selector.error(
                "Hermes has the user's name in the resource, not in a Secret; write it as username, or add the Secret "
                        + name + " to --sources");
        return Cel.MISSING;
    }
}
