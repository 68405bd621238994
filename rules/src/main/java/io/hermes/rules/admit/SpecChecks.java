package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.match.FieldPath;
import io.hermes.rules.match.PayloadSchema;
import io.hermes.rules.template.Template;
import io.hermes.rules.webhook.AddressRanges;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds the mistakes that a schema cannot see in one resource. It reads JSON rather than the typed spec, so that it
 * also works on what is left of a manifest that failed its schema.
 */
final class SpecChecks {
    private static final Set<String> QUEUE_VERBS = Set.of("ack", "nack", "extend");

    /** Within what the YAML reader takes, since pods read what the operator has admitted. */
    private static final int MAX_DEPTH = 90;

    private SpecChecks() {}

    /** Runs checks so that a spec which breaks them is refused, and does not stop the admission of others. */
    static List<Problem> guarded(Supplier<List<Problem>> checks) {
        try {
            return checks.get();
        } catch (RuntimeException | StackOverflowError e) {
            return List.of(new Problem(
                    "spec",
                    "it cannot be checked (" + e.getClass().getSimpleName()
                            + "); make its expressions and patterns simpler"));
        }
    }

    static List<Problem> of(ResourceId id, JsonNode spec) {
        if (isDeeper(spec, MAX_DEPTH)) {
            return List.of(new Problem("spec", "it is nested more than " + MAX_DEPTH + " levels deep; flatten it"));
        }
        Checks checks = new Checks(spec);
        if (id.kind().equals(ResourceId.COLLECTOR) && id.name().name().equals(Rules.ALERTS)) {
            checks.problems()
                    .add(new Problem(
                            "metadata.name", "Hermes's own alerts come from this collector; choose another name"));
        }
        checks.problems().addAll(HookPaths.outsideItsNamespace(id.name(), spec));
        if (spec.has("queue")
                && !id.name().namespace().isEmpty()
                && QUEUE_VERBS.contains(id.name().name())) {
            checks.problems()
                    .add(new Problem(
                            "metadata.name",
                            "/queues/" + id.name() + " would be a request to the queue "
                                    + id.name().namespace() + "; choose another name"));
        }
        switch (id.kind()) {
            case ResourceId.ROUTE -> RouteChecks.run(checks, spec);
            case ResourceId.COLLECTOR -> collector(checks, spec);
            case ResourceId.EXECUTOR -> executor(checks, spec);
            case ResourceId.RUNTIME -> checks.texts(AddressRanges::check, "trustedProxies.*");
            default -> {}
        }
        return checks.problems();
    }

    private static void collector(Checks checks, JsonNode spec) {
        checks.texts(Expressions::eventTemplate, "event.*")
                .texts(split -> Expressions.seesOnlyTheEvent(Expressions.giving("a list", split)), "split")
                .nodes("schema", (field, schema) -> PayloadSchema.compile(schema))
                .texts(
                        when -> Expressions.seesOnlyTheEvent(Expressions.giving("a boolean", when)),
                        "webhook.handshake.when")
                .texts(SpecChecks::eventId, "event.id")
                .texts(SpecChecks::redaction, "redact.*");
        Kinds.COLLECTORS.in(spec).forEach(kind -> kind.check(checks.inside(kind.name())));
    }

    private static void executor(Checks checks, JsonNode spec) {
        for (ExecutorKind<?> kind : Kinds.EXECUTORS.in(spec)) {
            Checks settings = checks.inside(kind.name());
            kind.templateFields().forEach(field -> settings.texts(Template::compile, field));
            kind.check(settings);
        }
    }

    private static void eventId(String template) {
        Checks.require(
                template.contains("${"),
                "with a constant id, every event but the first is a duplicate; write a template such as \"${payload.id}\"");
    }

    private static void redaction(String path) {
        Checks.require(
                FieldPath.compile(path).toString().matches("\\$\\['(payload|envelope|headers|query)'].*"),
                "only $.payload, $.envelope, $.headers and $.query can be redacted; a request's path is $.headers['hermes-path']");
    }

    private static boolean isDeeper(JsonNode node, int levels) {
        return levels < 0 || (!node.isEmpty() && node.valueStream().anyMatch(child -> isDeeper(child, levels - 1)));
    }
}
