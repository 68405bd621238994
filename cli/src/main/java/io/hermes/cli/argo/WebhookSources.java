package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources that take HTTP requests. */
final class WebhookSources {
    private static final String LISTENER =
            "endpoint method port url serverCertSecret serverKeySecret metadata authSecret maxPayloadSize";
    private static final Set<String> SLACK_COMMAND = Set.of(
            "team_id",
            "team_domain",
            "channel_id",
            "channel_name",
            "user_id",
            "user_name",
            "command",
            "text",
            "response_url",
            "trigger_id");

    private WebhookSources() {}

    static Source webhook(Field source) {
        source.only(LISTENER + " filter");
        String method = source.get("method").oneOf("POST", "GET");
        ObjectNode spec = listener(source, source, null);
        spec.withObject("webhook").set("methods", Nodes.of(List.of(method)));
        return new Source(
                spec,
                event -> Value.fields(
                        "header",
                        headers(event),
                        "body",
                        method.equals("POST")
                                ? Read.of(event + "payload", Holds.ANY)
                                : new Value.Mapped(
                                        new Value.Lacking(
                                                "Argo holds each query parameter as a list; send query, or its parameters one by one"),
                                        name -> new Value.ListOfOne(Read.of(event + "query", Holds.TEXTS)
                                                .child(name)))));
    }

    static Source github(Field source) {
        source.only(
                "id webhook owner repository events apiToken webhookSecret insecure active contentType githubBaseURL githubUploadURL deleteHookOnFinish metadata repositories organizations githubApp filter");
        registeredBy(source, "GitHub", "apiToken", "githubApp");
        return new Source(provider(source, "GitHub", "webhookSecret"), event -> {
            Value payload = Read.of(event + "payload", Holds.SCHEMA);
            // Argo copies these two headers into the body.
            return Value.fields(
                    "headers",
                    headers(event),
                    "body",
                    new Value.Mapped(
                            payload,
                            name -> name.matches("X-GitHub-(Event|Delivery)")
                                    ? Source.header(event, name)
                                    : payload.child(name)));
        });
    }

    static Source gitlab(Field source) {
        source.only(
                "webhook projectID events accessToken enableSSLVerification gitlabBaseURL deleteHookOnFinish metadata projects secretToken filter groups");
        registeredBy(source, "GitLab", "accessToken");
        return plain(provider(source, "GitLab", "secretToken"), "headers");
    }

    static Source bitbucket(Field source) {
        source.only(
                "deleteHookOnFinish metadata webhook auth events owner projectKey repositorySlug repositories filter");
        registeredBy(source, "Bitbucket", "auth");
        return plain(provider(source, "Bitbucket", ""), "headers");
    }

    static Source bitbucketServer(Field source) {
        source.only(
                "webhook projectKey repositorySlug projects repositories events skipBranchRefsChangedOnOpenPR oneEventPerChange accessToken webhookSecret bitbucketserverBaseURL deleteHookOnFinish metadata filter tls checkInterval");
        source.lacks(
                "skipBranchRefsChangedOnOpenPR",
                "a collector asks Bitbucket nothing; look for the pull request in an http action, and give the next one a when");
        source.lacks("oneEventPerChange", "give the collector split: payload.changes, and read the rest from envelope");
        registeredBy(source, "Bitbucket", "accessToken");
        return plain(provider(source, "BitbucketServer", "webhookSecret"), "headers");
    }

    static Source gerrit(Field source) {
        source.only(
                "webhook hookName events auth gerritBaseURL deleteHookOnFinish metadata projects sslVerify filter maxTries");
        registeredBy(source, "Gerrit", "auth");
        return plain(provider(source, "", ""), "headers");
    }

    static Source sns(Field source) {
        source.only("webhook topicArn accessKey secretKey region roleARN metadata validateSignature filter endpoint");
        source.warn(
                "Hermes does not subscribe to the topic; subscribe the collector's URL, which Hermes then confirms");
        ObjectNode verify = Nodes.object(
                "type",
                "AmazonSns",
                "params",
                Nodes.object("topicArn", source.get("topicArn").required()));
        return plain(listener(source, source.get("webhook").only(LISTENER), verify), "header");
    }

    static Source stripe(Field source) {
        source.only("webhook createWebhook apiKey eventFilter metadata namespace");
        registeredBy(source, "Stripe", "apiKey");
        List<String> types = source.get("eventFilter").texts();
        return new Source(
                        provider(source, "Stripe", ""),
                        event -> Value.fields("event", Read.of(event + "payload", Holds.SCHEMA)))
                .filtered(
                        types.isEmpty()
                                ? Clause.ALWAYS
                                : Patterns.among(
                                        Read.of("payload", Holds.SCHEMA).child("type"), types));
    }

    // Argo passes on one of three Go structs, of which these fields are as Slack sent them.
    static Source slack(Field source) {
        source.only("signingSecret token webhook metadata filter");
        if (!source.get("signingSecret").isSet()) {
            source.error("Hermes checks Slack's signature, and no verification token; add signingSecret");
        }
        return new Source(provider(source, "Slack", "signingSecret"), event -> {
            Value payload = Read.of(event + "payload", Holds.SCHEMA);
            return new Value.Mapped(Source.lacking("whole Slack event"), name -> switch (name) {
                case "Data" -> payload.child("event");
                case "body", "header", "headers" ->
                    new Value.Absent("Argo's Slack events have no \"" + name + "\"; a message's fields are under Data");
                default -> SLACK_COMMAND.contains(name) ? payload.child(name) : Source.lacking(name);
            });
        });
    }

    /** MinIO posts to a webhook the same records that Argo listens for. */
    static Source minio(Field source, String name) {
        source.only("endpoint bucket region insecure accessKey secretKey events filter metadata caCertificate");
        Field filter = source.get("filter").only("prefix suffix");
        String options = Stream.of("prefix", "suffix")
                .filter(option -> filter.get(option).isSet())
                .map(option -> " and the " + option + " " + filter.get(option).text())
                .collect(Collectors.joining());
        source.warn(
                "Hermes does not listen to MinIO, which must post to the collector: put a token under the key token of a Secret "
                        + name
                        + ", make that the auth_token of a notify_webhook target, and add the target to the bucket "
                        + source.get("bucket").only("name key").get("name").required() + " with the events "
                        + source.get("events").texts() + options);
        ObjectNode verify =
                Nodes.object("type", "Bearer", "secretRefs", List.of(Nodes.object("name", name, "key", "token")));
        return new Source(
                Nodes.object("webhook", Nodes.object("verify", verify)),
                event -> Value.fields(
                        "notification", Read.of(event + "payload", Holds.SCHEMA).child("Records")));
    }

    private static Source plain(ObjectNode spec, String headers) {
        return new Source(
                spec, event -> Value.fields(headers, headers(event), "body", Read.of(event + "payload", Holds.SCHEMA)));
    }

    private static Value headers(String event) {
        return Source.headers(event, name -> {
            String canonical = Pattern.compile("(?<=^|-)[a-z]")
                    .matcher(name.toLowerCase(Locale.ROOT))
                    .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
            return name.equals(canonical)
                    ? new Value.ListOfOne(Source.header(event, name))
                    : new Value.Absent("Go spells that header " + canonical);
        });
    }

    private static void registeredBy(Field source, String sender, String... credentials) {
        if (Stream.of(credentials).anyMatch(name -> source.get(name).isSet())) {
            source.warn("Hermes registers no webhook; point " + sender + "'s at the collector"
                    + (source.get("events").isSet()
                            ? ", with the events " + source.get("events").texts()
                            : ""));
        }
    }

    private static ObjectNode provider(Field source, String type, String secret) {
        Field key = source.get(secret);
        return listener(source, source.get("webhook").only(LISTENER), key.isSet() ? verify(type, key) : null);
    }

    private static ObjectNode listener(Field source, Field listener, @Nullable ObjectNode signature) {
        Field token = listener.get("authSecret");
        if (signature != null && token.isSet()) {
            token.error("a collector makes one check, and this one has a signature; remove authSecret");
        } else if (signature == null && !token.isSet()) {
            source.warn(
                    "as in Argo, anyone who reaches this path can send events; give the collector a verify.type and a secret");
        }
        if (listener.get("serverCertSecret").isSet()) {
            listener.get("serverCertSecret")
                    .warn("all collectors share a port; for HTTPS, set the runtime's tls.secretName");
        }
        String path = listener.get("endpoint").required().replaceFirst("^/?", "/");
        if (path.contains("{")) {
            listener.get("endpoint")
                    .error("a collector's path has no variables; end it in /*, and read the event's path");
        }
        long limit = listener.get("maxPayloadSize").integerOr(0);
        return Nodes.object(
                "webhook",
                Nodes.object(
                        "path", path,
                        "verify",
                                signature != null
                                        ? signature
                                        : token.isSet() ? verify("Bearer", token) : Nodes.object("type", "None"),
                        "maxBodySize",
                                limit == 0
                                        ? null
                                        : limit % (1 << 20) == 0
                                                ? (limit >> 20) + "Mi"
                                                : ((limit + 1023) >> 10) + "Ki"));
    }

    private static ObjectNode verify(String type, Field secret) {
        return Nodes.object("type", type, "secretRefs", List.of(Objects.requireNonNull(Logins.secret(secret))));
    }
}
