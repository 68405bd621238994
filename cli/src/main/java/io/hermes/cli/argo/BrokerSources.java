package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import java.util.List;

/** The sources that read from a broker. */
final class BrokerSources {
    private static final String COMMON = "connectionBackoff jsonBody tls metadata filter ";

    private BrokerSources() {}

    static Source kafka(Field source, Logins logins) {
        source.only(
                COMMON
                        + "url partition topic consumerGroup limitEventsPerSecond version sasl config schemaRegistry awsMskIamAuth");
        source.lacks("config", "Hermes takes no settings of Sarama's; remove them, or see the collector's own");
        source.lacks("limitEventsPerSecond", "a collector has no rate; set rateLimit on the triggers");
        source.lacks("awsMskIamAuth", "write this login by hand, in the collector's sasl");
        Field group = source.get("consumerGroup").only("groupName oldest rebalanceStrategy");
        if (!group.isSet()) {
            source.warn(
                    "Argo starts at the newest message, and Hermes's new group at the oldest; set the group's offsets first if old messages must not run");
        }
        String topic = source.get("topic").required();
        ObjectNode kafka = logins.kafka(source)
                .setAll(Nodes.object(
                        "topics",
                        List.of(topic),
                        "group",
                        group.get("groupName").text(),
                        "contentType",
                        contentType(source)));
        Clause partition = group.isSet()
                ? Clause.ALWAYS
                : Patterns.among(
                        Source.header("", "kafka-partition"),
                        List.of(source.get("partition").required()));
        return new Source(
                Nodes.object("kafka", kafka),
                event -> Value.fields(
                        "topic", Value.text(topic),
                        "key", Read.of(event + "key", Holds.TEXT),
                        "partition",
                                Read.of(
                                        "int("
                                                + Source.ownHeader(event, "kafka-partition")
                                                        .cel() + ")",
                                        Holds.ANY),
                        "body", body(source, event),
                        "timestamp", Source.lacking("timestamp"),
                        "headers", Source.headers(event, name -> Source.header(event, name))),
                partition,
                topic);
    }

    static Source amqp(Field source, String name) {
        source.only(
                COMMON
                        + "url exchangeName exchangeType routingKey exchangeDeclare queueDeclare queueBind consume auth urlSecret");
        source.lacks("urlSecret", "Hermes has the URL in the resource; write url, with the login under auth");
        Field queue = source.get("queueDeclare").only("name durable autoDelete exclusive noWait arguments");
        queue.lacks("arguments", "Hermes declares no queue with arguments; declare it yourself, and remove them here");
        if (!queue.get("durable").flag()) {
            source.warn(
                    "the collector's queue is durable, so it also keeps messages while Hermes is away; the exchange must exist");
        }
        // Argo's exclusive queue cannot be shared while both run.
        boolean lasting = queue.get("name").isSet()
                && queue.get("durable").flag()
                && !queue.get("exclusive").flag();
        ObjectNode amqp = Nodes.object(
                "url",
                source.get("urlSecret").isSet() ? Cel.MISSING : Logins.url(source.get("url")),
                "queue",
                lasting ? queue.get("name").text() : "hermes-" + name,
                "bind",
                Nodes.object(
                        "exchange",
                        source.get("exchangeName").required(),
                        "routingKeys",
                        List.of(source.get("routingKey").text())),
                "contentType",
                contentType(source),
                "tls",
                Logins.certificates(source.get("tls")),
                "usernameSecretRef",
                Logins.secret(source.get("auth").only("username password").get("username")),
                "passwordSecretRef",
                Logins.secret(source.get("auth").get("password")));
        return new Source(Nodes.object("amqp", amqp), event -> {
            Value.Fields data = Value.fields(
                    "exchange", Value.text(source.get("exchangeName").text()),
                    "routingKey", optional(event, "amqp-routing-key"),
                    "contentType", optional(event, "content-type"),
                    "body", body(source, event));
            for (String property :
                    List.of("contentEncoding", "correlationId", "replyTo", "messageId", "type", "appId")) {
                data = data.with(
                        property,
                        optional(event, "amqp-" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, property)));
            }
            for (String property : List.of("deliveryMode", "priority", "expiration", "timestamp")) {
                data = data.with(property, Source.lacking(property));
            }
            return data;
        });
    }

    static Source mqtt(Field source, Logins logins) {
        source.only(COMMON + "url topic clientId auth");
        String url =
                Logins.url(source.get("url")).replaceFirst("^tcp:", "mqtt:").replaceFirst("^(ssl|tls|tcps):", "mqtts:");
        // The client id is not kept: two clients with one id would throw each other out. Argo speaks 3.1.1.
        ObjectNode mqtt = Nodes.object(
                        "url", url.contains("://") ? url : "mqtt://" + url,
                        "topics", List.of(source.get("topic").required()),
                        "protocol", "Mqtt311",
                        "contentType", contentType(source),
                        "tls", Logins.certificates(source.get("tls")))
                .setAll(logins.basic(source.get("auth")));
        return new Source(
                Nodes.object("mqtt", mqtt),
                event -> Value.fields(
                        "topic",
                        Source.ownHeader(event, "mqtt-topic"),
                        "messageId",
                        Source.lacking("messageId"),
                        "body",
                        body(source, event)));
    }

    static Source nats(Field source, Logins logins) {
        source.only(COMMON + "url subject auth queue");
        ObjectNode nats = logins.nats(source)
                .setAll(Nodes.object("subject", source.get("subject").required(), "contentType", contentType(source)));
        return new Source(
                Nodes.object("nats", nats),
                event -> Value.fields(
                        "subject", Source.ownHeader(event, "nats-subject"),
                        "body", body(source, event),
                        "header", Source.headers(event, name -> new Value.ListOfOne(Source.header(event, name)))));
    }

    static Source sqs(Field source) {
        source.only(
                "accessKey secretKey region queue waitTimeSeconds roleARN jsonBody queueAccountId metadata dlq filter endpoint sessionToken");
        source.lacks("sessionToken", "Hermes takes no session token; use roleARN, or the pod's identity");
        String region = source.get("region").required();
        String account = source.get("queueAccountId").isSet()
                ? source.get("queueAccountId").text() + "/"
                : "";
        String server = source.get("endpoint")
                .textOr("https://sqs." + region + ".amazonaws.com" + (region.startsWith("cn-") ? ".cn" : ""));
        ObjectNode aws = Nodes.object(
                "region", source.get("endpoint").isSet() ? region : null,
                "accessKeySecretRef", Logins.secret(source.get("accessKey")),
                "secretKeySecretRef", Logins.secret(source.get("secretKey")),
                "roleArn", source.get("roleARN").text());
        ObjectNode sqs = Nodes.object(
                "queueUrl",
                        server.replaceFirst("/$", "") + "/" + account
                                + source.get("queue").required(),
                "aws", Nodes.unlessEmpty(aws),
                "contentType", contentType(source));
        return new Source(
                        Nodes.object("sqs", sqs),
                        event -> Value.fields(
                                "messageId", Source.ownHeader(event, "sqs-message-id"),
                                "messageAttributes",
                                        new Value.Mapped(
                                                Source.lacking("messageAttributes"),
                                                name -> new Value.Mapped(
                                                        Source.lacking(name),
                                                        part -> part.equals("StringValue")
                                                                ? Source.header(event, name)
                                                                : Source.lacking(part))),
                                "body", body(source, event)))
                .typed(source.get("queue").text());
    }

    static Source redisStream(Field source) {
        source.only("hostAddress password db streams maxMsgCountPerRead consumerGroup tls metadata filter username");
        List<String> streams = source.get("streams").texts();
        if (streams.size() != 1) {
            throw source.get("streams").refuse("a collector reads one stream; give each stream an event of its own");
        }
        source.warn(
                "if an entry has a field named body, Hermes takes only that for the payload, and the other fields for headers");
        long database = source.get("db").integerOr(0);
        ObjectNode redis = Nodes.object(
                "url",
                        (source.get("tls").isSet() ? "rediss://" : "redis://")
                                + Logins.url(source.get("hostAddress"))
                                + (database == 0 ? "" : "/" + database),
                "stream", streams.get(0),
                "group", source.get("consumerGroup").textOr("argo-events-cg"),
                "username", source.get("username").text(),
                "passwordSecretRef", Logins.secret(source.get("password")),
                "tls", Logins.certificates(source.get("tls")));
        return new Source(
                        Nodes.object("redis", redis),
                        event -> Value.fields(
                                "stream", Value.text(streams.get(0)),
                                "message_id",
                                        Read.of(
                                                event + "event_id.substring(" + event
                                                        + "event_id.lastIndexOf(\"/\") + 1)",
                                                Holds.TEXT),
                                "values", Read.of(event + "payload", Holds.TEXTS)))
                .typed(streams.get(0));
    }

    private static Value optional(String event, String header) {
        return Read.of(Source.header(event, header).or("\"\""), Holds.TEXT);
    }

    private static String contentType(Field source) {
        return source.get("jsonBody").flag() ? "application/json" : "text/plain";
    }

    private static Value body(Field source, String event) {
        return source.get("jsonBody").flag()
                ? Read.of(event + "payload", Holds.ANY)
                : Read.of("base64.encode(bytes(string(" + event + "payload)))", Holds.TEXT);
    }
}
