package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.google.common.base.Splitter;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.template.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A place in one of Argo's resources, with its value. What is reported about it goes to its findings.
 *
 * @param resource as {@code Sensor/github}
 */
record Field(Document document, String resource, String path, JsonNode node, Findings findings) {
    // Settings that people put in the wrong place, with the right one. None decides which events pass or what is sent.
    private static final Map<String, String> PLACES = Map.of(
            "retryStrategy", "beside a trigger's template",
            "rateLimit", "beside a trigger's template",
            "policy", "beside a trigger's template",
            "atLeastOnce", "beside a trigger's template",
            "serviceAccountName", "under spec.template",
            "volumes", "under spec.template",
            "eventBusName", "under spec",
            "jsonBody", "in a broker's event");

    Field get(String name) {
        return new Field(document, resource, Document.child(path, name), node.path(name), findings);
    }

    Field with(JsonNode value) {
        return new Field(document, resource, path, value, findings);
    }

    Field with(Findings others) {
        return new Field(document, resource, path, node, others);
    }

    /** Go reads an empty string as it does a field that is left out. */
    boolean isSet() {
        return !node.isMissingNode() && !node.isNull() && !"".equals(node.textValue());
    }

    List<Field> items() {
        if (isSet() && !node.isArray()) {
            throw refuse("this must be a list");
        }
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Field(document, resource, path + "[" + i + "]", node.get(i), findings))
                .toList();
    }

    List<String> texts() {
        return items().stream().map(Field::text).toList();
    }

    Map<String, Field> entries() {
        if (isSet() && !node.isObject()) {
            throw refuse("this must be a mapping");
        }
        Map<String, Field> entries = new LinkedHashMap<>();
        node.fieldNames().forEachRemaining(name -> entries.put(name, get(name)));
        return entries;
    }

    /** The text, or an empty one if it is left out. */
    String text() {
        if (node.isPojo()) {
            throw refuse("Hermes takes this setting from no event; write a trigger for each value, with a filter");
        } else if (node.isContainerNode()) {
            throw refuse("this must be text");
        }
        return isSet() ? node.asText() : "";
    }

    String textOr(String otherwise) {
        return isSet() ? text() : otherwise;
    }

    String required() {
        if (!isSet()) {
            throw refuse("this is required; add it");
        }
        return text();
    }

    /** The text, which a parameter may have filled from an event. */
    Text template() {
        return node.isPojo() ? Text.in(node) : Text.of(text());
    }

    boolean flag() {
        if (isSet() && !node.isBoolean()) {
            throw refuse("found \"" + text() + "\"; write true or false");
        }
        return node.asBoolean();
    }

    long integerOr(long otherwise) {
        if (isSet() && !text().matches("\\d{1,18}")) {
            throw refuse("found \"" + text() + "\"; write a whole number");
        }
        return isSet() ? Long.parseLong(text()) : otherwise;
    }

    /** The value, which must be among these words. The first is the default. */
    String oneOf(String... words) {
        String word = textOr(words[0]);
        if (!List.of(words).contains(word)) {
            throw refuse("found \"" + word + "\"; " + Spelling.suggest(word, List.of(words)));
        }
        return word;
    }

    /** Reports every field that is not among these names, which spaces separate. */
    Field only(String names) {
        List<String> known = Splitter.on(' ').splitToList(names);
        entries().forEach((name, field) -> {
            if (!known.contains(name) && PLACES.containsKey(name)) {
                field.warn("Argo ignores this here, and so does the import; its place is " + PLACES.get(name));
            } else if (!known.contains(name)) {
                field.error("unknown field, which Argo ignores here; "
                        + Spelling.nearest(name, known)
                                .map(nearest -> "did you mean \"" + nearest + "\"?")
                                .orElse("remove it, or move it to its place"));
            }
        });
        return this;
    }

    /** Reports a field that Hermes has no equivalent of, unless it is left out, false or empty. */
    void lacks(String name, String nearest) {
        Field field = get(name);
        JsonNode value = field.node();
        if (field.isSet() && !value.equals(BooleanNode.FALSE) && !(value.isContainerNode() && value.isEmpty())) {
            field.error(nearest);
        }
    }

    /** Gives the result, or reports why there is none and gives the stand-in, so that one run finds everything. */
    <T> T attempt(Supplier<T> work, T standIn) {
        try {
            return work.get();
        } catch (NotImported e) {
            e.report(this);
            return standIn;
        }
    }

    void attempt(Runnable work) {
        try {
            work.run();
        } catch (NotImported e) {
            e.report(this);
        }
    }

    NotImported refuse(String message) {
        return new NotImported(this, message);
    }

    void error(String message) {
        findings.add(finding(message));
    }

    /** Tells of something that was carried over but differs, or that takes a step outside these files. */
    void warn(String message) {
        findings.add(finding(message).asWarning());
    }

    String place() {
        return document.file() + ":" + document.line(path);
    }

    private Finding finding(String message) {
        return new Finding(Finding.Severity.error, document.file(), document.line(path), resource, path, message);
    }
}
