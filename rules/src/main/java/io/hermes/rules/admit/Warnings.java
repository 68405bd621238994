package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.hermes.rules.kind.Fields;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is valid, but is unlikely to do what its writer meant. */
final class Warnings {
    // The places where the schema takes any type, and so cannot catch a value that YAML changed.
    private static final Pattern UNTYPED =
            Pattern.compile("\\.(body\\.json|timer\\.payload|values?)\\b|\\.(true|false)$");
    private static final Pattern JSON_AS_TEXT = Pattern.compile("\\s*\\[?\\s*\\{\\s*\"");

    private static final Pattern CURLY_QUOTED = Pattern.compile("[“‘„].*[”’“]");
    private static final Pattern BARE_EXPRESSION =
            Pattern.compile("(?:\\$\\.)?((?:payload|envelope|headers|query)[.\\[][^$]*|event_id|event_type)");
    private static final Pattern ANSWER_HEADER = Pattern.compile("\\bresponse\\.headers\\[\\??['\"]([\\w-]+)");

    private Warnings() {}

    static List<Finding> about(Manifest manifest) {
        List<Problem> problems = new ArrayList<>();
        for (Document.Misreading misread : manifest.document().misread()) {
            boolean kept =
                    !manifest.document().root().at(pointer(misread.field())).isMissingNode();
            if (misread.written().contains("#")
                    || (kept && UNTYPED.matcher(misread.field()).find())) {
                problems.add(new Problem(
                        misread.field(),
                        "YAML reads " + misread.written() + " as " + misread.read()
                                + "; put it in quotes to keep it as written"));
            }
        }
        Fields.forEach(manifest.spec(), "actions.*.body.text", (field, text) -> {
            if (JSON_AS_TEXT.matcher(text.asText()).lookingAt() && text.asText().contains("${")) {
                problems.add(new Problem(field, "a quote in an event would break this JSON; write it as body.json"));
            }
        });
        Fields.forEach(manifest.spec(), "match.*.*.value", (field, value) -> {
            if (value.asText().contains("${")) {
                problems.add(
                        new Problem(field, "a value is not a template; to compare two fields, use match.expression"));
            }
        });
        Fields.forEach(manifest.spec(), "**", (field, value) -> {
            if (CURLY_QUOTED.matcher(value.asText()).matches()) {
                problems.add(new Problem(field, "curly quotes are part of the value; use straight ones"));
            }
        });
        if (manifest.spec().at("/kubernetes/waitFor").asText().equals("Completion")
                && manifest.spec().path("timeout").asText("10s").equals("10s")) {
            problems.add(
                    new Problem(
                            "spec.kubernetes.waitFor",
                            "an object that has not ended after the default timeout of 10s fails; set spec.timeout, as in 30m"));
        }
        if (manifest.namespace().isEmpty() && !manifest.runtimeNamespace().isEmpty()) {
            problems.add(
                    new Problem(
                            "spec.runtimeRef.namespace",
                            "without metadata.namespace, this is checked and run as one of the runtime's own namespace; write which it is for"));
        }
        if (manifest.spec().path("respondAfter").asText().equals("Delivered")
                && manifest.spec()
                        .at("/match/collectors")
                        .valueStream()
                        .map(name -> ResourceName.namespaceOf(name.asText()))
                        .anyMatch(other -> !other.isEmpty() && !other.equals(manifest.namespace()))) {
            problems.add(new Problem(
                    "spec.respondAfter",
                    "a collector that another namespace shares answers without waiting for this route"));
        }
        problems.addAll(fixedKeys(manifest.spec()));
        problems.addAll(answerHeaders(manifest.spec()));
        problems.addAll(SchemaTypos.in(manifest.spec().path("schema"), "spec.schema"));
        problems.addAll(nullFields(manifest.spec()));
        problems.addAll(withoutEffect(manifest.spec()));
        return problems.stream()
                .map(problem -> manifest.locate(problem).asWarning())
                .toList();
    }

    /** A key without its ${} is the same text for every event, so all would share one group or cancel each other. */
    private static List<Problem> fixedKeys(JsonNode spec) {
        List<Problem> problems = new ArrayList<>();
        for (String pattern : List.of("gather.key", "cancelOn.key", "cancelOn.otherKey", "ordering.key")) {
            Fields.forEach(spec, pattern, (field, key) -> {
                Matcher bare = BARE_EXPRESSION.matcher(key.asText());
                if (bare.matches()) {
                    problems.add(new Problem(
                            field,
                            "this is fixed text, so every event has the same key; write ${" + bare.group(1) + "}"));
                }
            });
        }
        return problems;
    }

    private static List<Problem> answerHeaders(JsonNode spec) {
        List<Problem> problems = new ArrayList<>();
        Fields.forEach(
                spec,
                "**",
                (field, text) -> ANSWER_HEADER
                        .matcher(text.asText())
                        .results()
                        .map(found -> found.group(1))
                        .filter(name -> !name.equals(Ascii.toLowerCase(name)))
                        .findFirst()
                        .ifPresent(name -> problems.add(new Problem(
                                field,
                                "no answer has the header " + name + ", since names are in lower case; write "
                                        + Ascii.toLowerCase(name)))));
        return problems;
    }

    /** Null fields in JSON of no fixed type, which count as not written, each with what says it in earnest. */
    private static List<Problem> nullFields(JsonNode spec) {
        List<Problem> problems = new ArrayList<>();
        BiConsumer<String, String> warn = (pattern, remedy) -> Fields.forEach(
                spec,
                pattern,
                (field, object) -> object.propertyStream()
                        .filter(entry -> entry.getValue().isNull())
                        .forEach(entry -> problems.add(new Problem(
                                field + "." + entry.getKey(),
                                "a field that is null is left out, as kubectl apply leaves it out; " + remedy))));
        warn.accept("actions.*.body.json.**", "to send a null, write \"${null}\"");
        warn.accept("podTemplate.**", "to remove a generated field, write {$patch: delete}");
        warn.accept("schema.**", "to ask for a null, write type: \"null\"");
        warn.accept("timer.payload.**", "remove it, or give it a value");
        return problems;
    }

    /** Settings that another one leaves nothing to do. A default cannot be told from a value, so it passes. */
    private static List<Problem> withoutEffect(JsonNode spec) {
        List<Problem> problems = new ArrayList<>();
        if (spec.path("onUnmatched").asText().equals("Reject") && !spec.has("webhook")) {
            problems.add(new Problem("spec.onUnmatched", "only a webhook has a sender to refuse; use Keep or Quiet"));
        }
        if (spec.at("/file/mode").asText().equals("Lines")
                && !spec.at("/file/settle").asText("2s").equals("2s")) {
            problems.add(
                    new Problem("spec.file.settle", "a line is taken once it ends; remove settle, or use mode: File"));
        }
        if (!spec.path("respondAfter").asText().equals("Delivered")
                && !spec.path("respondWithin").asText("10s").equals("10s")) {
            problems.add(new Problem("spec.respondWithin", "it has no effect without respondAfter: Delivered"));
        }
        return problems;
    }

    private static String pointer(String field) {
        return "/" + field.replace("]", "").replace('[', '/').replace('.', '/');
    }
}
