package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.match.FieldPath;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.template.Template;
import io.hermes.rules.timer.Schedule;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the mistakes that a schema cannot see in one resource. It reads JSON rather than the typed spec, so that it
 * also works on what is left of a manifest that failed its schema.
 */
final class SpecChecks {
    /** The fields of an executor that are templates. */
    private static final String[] EXECUTOR_TEMPLATES = {
        "http.headers.*.value",
        "*.templates.*.title",
        "*.templates.*.text",
        "*.topic",
        "*.key",
        "kafka.headers.*",
        "rocketmq.tag",
        "rocketmq.headers.*",
        "redis.list",
        "redis.stream",
        "redis.headers.*"
    };

    private static final String[] SERVERS = {"kafka.bootstrapServers.*", "rocketmq.nameServers.*"};

    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)Idempotency-Key|Hermes-(Event-Id|Event-Type|Attempt|Hops)");

    static final List<String> BROKERS = List.of("kafka", "rocketmq", "redis");

    private SpecChecks() {}

    static List<Problem> of(ResourceId id, JsonNode spec) {
        Checks checks = new Checks(spec);
        if (id.kind().equals(ResourceId.COLLECTOR) && id.name().name().equals(Rules.ALERTS)) {
            checks.problems()
                    .add(new Problem(
                            "metadata.name", "Hermes's own alerts come from this collector; choose another name"));
        }
        switch (id.kind()) {
            case ResourceId.ROUTE -> RouteChecks.run(checks, spec);
            case ResourceId.COLLECTOR -> collector(checks);
            case ResourceId.EXECUTOR -> executor(checks);
            default -> {}
        }
        return checks.problems();
    }

    private static void collector(Checks checks) {
        checks.texts(Expressions::eventTemplate, "event.*")
                .texts(split -> Expressions.seesOnlyTheEvent(Expressions.giving("a list", split)), "split")
                .texts(SpecChecks::eventId, "event.id")
                .texts(SpecChecks::redaction, "redact.*")
                .texts(SpecChecks::path, "webhook.path")
                .texts(Schedule::checkCron, "timer.schedule")
                .texts(Schedule::checkTimeZone, "timer.timeZone")
                .texts(SpecChecks::server, SERVERS)
                .texts(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob), "file.glob");
    }

    private static void executor(Checks checks) {
        checks.texts(Template::compile, EXECUTOR_TEMPLATES)
                .texts(url -> HttpTemplate.compile(url, List.of()), "http.url", "http.auth.oauth2.tokenUrl")
                .texts(HttpTemplate::checkHeaderName, "http.headers.*.name")
                .texts(SpecChecks::rocketMqTopic, "rocketmq.topic")
                .texts(SpecChecks::server, SERVERS);
        for (String kind : BROKERS) {
            checks.nodes(
                    kind + ".headers",
                    (field, headers) -> headers.forEachEntry(
                            (name, value) -> checks.attempt(field + "." + name, () -> brokerHeader(kind, name))));
        }
    }

    static void brokerHeader(String kind, String name) {
        Checks.require(
                !OWN_HEADER.matcher(name).matches(), "Hermes sets the header " + name + " itself; choose another name");
        Checks.require(
                !kind.equals("redis") || !(name.equals("body") || name.equals("key")),
                "the field " + name + " of a stream entry holds the event's " + name + "; choose another name");
    }

    private static void server(String address) {
        Checks.require(
                address.matches("[^\\s,;/@]+:[0-9]{1,5}"),
                "\"" + address + "\" is not a server; write host:port, and one server for each item of the list");
    }

    static void rocketMqTopic(String template) {
        Checks.require(
                template.contains("${") || template.matches("[%|a-zA-Z0-9_-]{1,127}"),
                "\"" + template + "\" is not a RocketMQ topic; use up to 127 letters, digits, - and _, and no dots");
    }

    private static void eventId(String template) {
        Checks.require(
                template.contains("${"),
                "with a constant id, every event but the first is a duplicate; write a template such as \"${payload.id}\"");
    }

    private static void redaction(String path) {
        Checks.require(
                FieldPath.compile(path).toString().matches("\\$\\['(payload|envelope|headers|query)'].*"),
                "only $.payload, $.envelope, $.headers and $.query can be redacted");
    }

    private static void path(String path) {
        Checks.require(!(path + "/").startsWith("/queues/"), "/queues is where consumers pull; choose another path");
        Checks.require(!path.matches(".*(//|/\\.\\.?(/|$)).*"), "a path cannot hold //, . or .. as a segment");
    }
}
