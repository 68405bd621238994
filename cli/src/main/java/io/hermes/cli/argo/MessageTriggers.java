package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The triggers that send a request or a message. */
final class MessageTriggers {
    private static final Pattern ORIGIN = Pattern.compile("https?://[^/?$]+([/?].*)?", Pattern.DOTALL);

    private final Parameters parameters;
    private final Logins logins;

    MessageTriggers(Parameters parameters, Logins logins) {
        this.parameters = parameters;
        this.logins = logins;
    }

    Target http(Field written) {
        Field trigger =
                filled(written, "url payload tls method timeout basicAuth headers secureHeaders dynamicHeaders host");
        trigger.lacks("host", "the Host header is the URL's; use a URL with that host");
        String url = trigger.get("url").template().template();
        if (!ORIGIN.matcher(url).matches()) {
            throw trigger.get("url")
                    .refuse(
                            "the scheme and host must be fixed; write a URL such as https://example.com/, and append to its path");
        } else if (!trigger.get("url").template().isFixed()) {
            trigger.get("url")
                    .warn(
                            "Hermes percent-encodes what an event puts in a URL, so a / or ? in a value stays part of it");
        }
        String method = trigger.get("method").oneOf("POST", "GET", "PUT", "PATCH", "DELETE");
        if (method.equals("GET")) {
            trigger.lacks("payload", "Hermes sends no body with a GET; use POST, or put the values in the URL");
        }
        ObjectNode body = method.equals("GET") ? null : parameters.body(trigger.get("payload"));
        List<ObjectNode> headers = new ArrayList<>();
        trigger.get("headers").entries().forEach((name, value) -> {
            boolean implied = body != null
                    && body.has("json")
                    && Ascii.equalsIgnoreCase(name + value.node(), "Content-Type\"application/json\"");
            if (!implied) {
                headers.add(
                        Nodes.object("name", name).put("value", value.template().template()));
            }
        });
        for (Field header : trigger.get("dynamicHeaders").items()) {
            parameters
                    .resolve(header.only("src dest operation").get("src"))
                    .ifPresent(value -> headers.add(
                            Nodes.object("name", header.get("dest").required()).put("value", value.template())));
        }
        for (Field header : trigger.get("secureHeaders").items()) {
            Field from = header.only("name valueFrom").get("valueFrom").only("secretKeyRef configMapKeyRef");
            from.lacks(
                    "configMapKeyRef",
                    "a header comes from no ConfigMap; write its value under headers, or use a Secret");
            headers.add(Nodes.object(
                    "name", header.get("name").required(), "secretRef", Logins.secret(from.get("secretKeyRef"))));
        }
        ObjectNode http = Nodes.object(
                "url", Logins.url(trigger.get("url").with(TextNode.valueOf(url))),
                "method", Nodes.unless(method, "POST"),
                "headers", headers.isEmpty() ? null : headers,
                "auth",
                        trigger.get("basicAuth").isSet()
                                ? Nodes.object("basic", logins.basic(trigger.get("basicAuth")))
                                : null,
                "tls", Logins.certificates(trigger.get("tls")));
        long seconds = trigger.get("timeout").integerOr(0);
        String timeout = Durations.write(1000 * (seconds == 0 ? 60 : seconds));
        return new Target(
                Nodes.object("http", http, "timeout", Nodes.unless(timeout, "10s")), Nodes.object("body", body));
    }

    /** Argo posts with a bot's token, and Hermes's slack executor with a webhook, so this calls the same API as Argo. */
    Target slack(Field written) {
        Field trigger = filled(written, "slackToken channel message attachments blocks thread sender");
        trigger.get("thread")
                .only("messageAggregationKey broadcastMessageToChannel")
                .lacks(
                        "messageAggregationKey",
                        "Hermes remembers no thread; send a digest with gather, or reply in a later action with the first one's ts");
        Field sender = trigger.get("sender").only("username icon");
        ObjectNode message = Nodes.object();
        Stream.of(
                        Map.entry("channel", trigger.get("channel")),
                        Map.entry("text", trigger.get("message")),
                        Map.entry("attachments", trigger.get("attachments")),
                        Map.entry("blocks", trigger.get("blocks")),
                        Map.entry("username", sender.get("username")),
                        Map.entry(
                                sender.get("icon").text().startsWith("http") ? "icon_url" : "icon_emoji",
                                sender.get("icon")))
                .filter(entry -> entry.getValue().isSet())
                .forEach(entry -> message.set(entry.getKey(), entry.getValue().node()));
        trigger.get("slackToken").get("name").required();
        ObjectNode http = Nodes.object(
                "url", "https://slack.com/api/chat.postMessage",
                "auth",
                        Nodes.object(
                                "bearer", Nodes.object("tokenSecretRef", Logins.secret(trigger.get("slackToken")))),
                "succeededWhen", "response.body.ok");
        return new Target(
                Nodes.object("http", http), Nodes.object("body", Nodes.object("json", Text.templates(message, false))));
    }

    Target email(Field written) {
        Field trigger = filled(written, "username smtpPassword host port to from subject body");
        List<Text> to = trigger.get("to").items().stream().map(Field::template).toList();
        boolean fixed = to.stream().allMatch(Text::isFixed);
        long port = trigger.get("port").integerOr(587);
        ObjectNode email = Nodes.object(
                "host", trigger.get("host").required(),
                "port", Nodes.unless(port, 587L),
                "security", port == 465 ? "Tls" : null,
                "username", trigger.get("username").text(),
                "passwordSecretRef", Logins.secret(trigger.get("smtpPassword")),
                "from", trigger.get("from").required(),
                "to", fixed ? Lists.transform(to, Text::fixed) : null);
        if (port != 465 && port != 587) {
            trigger.get("port")
                    .warn("Hermes insists on STARTTLS; if this server has none, write security: None in the executor");
        }
        ObjectNode params = Nodes.object(
                "to",
                fixed ? null : String.join(", ", Lists.transform(to, Text::template)),
                "subject",
                trigger.get("subject").template().template());
        return new Target(
                Nodes.object("email", email),
                Nodes.object(
                        "params",
                        params,
                        "body",
                        Nodes.object("text", trigger.get("body").template().template())));
    }

    Target kafka(Field written) {
        // Argo ignores the partition, and the other three only tune its producer.
        Field trigger = filled(
                written,
                "url topic partition requiredAcks compress flushFrequency tls payload partitioningKey version sasl schemaRegistry headers secureHeaders");
        trigger.lacks("secureHeaders", "a Kafka header comes from no Secret; write its value under headers");
        ObjectNode headers = Nodes.object();
        trigger.get("headers")
                .entries()
                .forEach((name, value) -> headers.put(name, value.template().template()));
        ObjectNode kafka = logins.kafka(trigger)
                .setAll(Nodes.object(
                        "topic", trigger.get("topic").template().template(),
                        "key", trigger.get("partitioningKey").template().template(),
                        "headers", Nodes.unlessEmpty(headers)));
        return new Target(Nodes.object("kafka", kafka), Nodes.object("body", parameters.body(trigger.get("payload"))));
    }

    Target nats(Field written) {
        Field trigger = filled(written, "url subject payload tls auth");
        ObjectNode nats = logins.nats(trigger)
                .put("subject", trigger.get("subject").template().template());
        return new Target(Nodes.object("nats", nats), Nodes.object("body", parameters.body(trigger.get("payload"))));
    }

    static Target log(Field trigger) {
        if (trigger.only("intervalSeconds").get("intervalSeconds").integerOr(0) > 0) {
            trigger.get("intervalSeconds")
                    .warn("Hermes logs every event; for one line in a period, give the route gather with atMost");
        }
        return new Target(Nodes.object("log", Nodes.object()), Nodes.object());
    }

    private Field filled(Field trigger, String fields) {
        return parameters.apply(trigger.get("parameters"), trigger).only(fields + " parameters");
    }
}
