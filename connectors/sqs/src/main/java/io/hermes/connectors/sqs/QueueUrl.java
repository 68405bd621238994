package io.hermes.connectors.sqs;

import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.kind.Checks;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A queue's URL, in its parts.
 *
 * @param account the path before the queue's name, with both slashes; a collector's may be a lone slash
 */
record QueueUrl(URI endpoint, String account, String name) {
    private static final Pattern URL = Pattern.compile("(https?://[^/?#@\\s]+)(/(?:[\\w.-]+/)*)([^/]+)");
    private static final Pattern NAME = Pattern.compile("[\\w-]{1,80}|[\\w-]{1,75}\\.fifo");

    /** Throws as in {@link Checks}. The URL is not quoted, since a wrong one may hold a login. */
    static QueueUrl parse(String url) {
        Matcher parts = URL.matcher(url);
        Checks.require(
                parts.matches() && isName(parts.group(3)),
                "this is not a queue's URL; write one like https://sqs.eu-west-1.amazonaws.com/123456789012/orders");
        URI endpoint = URI.create(parts.group(1));
        Checks.require(endpoint.getHost() != null, parts.group(1) + " has no valid host and port");
        return new QueueUrl(endpoint, parts.group(2), parts.group(3));
    }

    /** Checks the fields that a collector and an executor share. */
    static void check(Checks settings) {
        settings.whole((field, all) -> settings.texts(
                text -> {
                    URI endpoint = parse(text).endpoint();
                    AwsChecks.checkRegion(all.path("aws"), endpoint.getHost());
                    Checks.require(
                            !all.has("tls") || endpoint.getScheme().equals("https"),
                            "tls has no effect on an http:// URL; write https://, or remove tls");
                },
                "queueUrl"));
    }

    /** The queue's name in a URL that may not have been checked. */
    static String lastPart(String url) {
        String last = url.substring(url.lastIndexOf('/') + 1);
        return isName(last) ? last : "";
    }

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    static boolean isFifo(String name) {
        return name.endsWith(".fifo");
    }

    boolean hasAccount() {
        return account.length() > 1;
    }

    boolean isFifo() {
        return isFifo(name);
    }

    /** Another queue of the same account. */
    QueueUrl sibling(String other) {
        return new QueueUrl(endpoint, account, other);
    }

    /** Names it in messages. */
    String describe() {
        return "SQS at " + this;
    }

    @Override
    public String toString() {
        return endpoint + account + name;
    }
}
