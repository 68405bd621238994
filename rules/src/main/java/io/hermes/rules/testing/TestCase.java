package io.hermes.rules.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Json;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.explain.SupposedAnswer;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.SchemaCheck;
import io.hermes.rules.manifest.YamlReader;
import io.hermes.rules.match.Reading;
import io.hermes.rules.template.PercentEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One case of a HermesTest document.
 *
 * @param field where it stands in the document, as {@code cases[0]}
 */
public record TestCase(Document document, String field, JsonNode spec) {
    private static final Supplier<JsonNode> SCHEMA = Suppliers.memoize(
            () -> YamlReader.resource(Objects.requireNonNull(TestCase.class.getResource("test.yaml"))));
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    // A JSON string that is only the counter becomes a number.
    private static final Pattern WHOLE_COUNTER = Pattern.compile("(?<!\\\\)\"\\{n}\"(?!:)");

    /** The cases of the documents that are well formed. Mistakes in the others are reported. */
    public static List<TestCase> in(List<Document> documents, Consumer<Finding> findings) {
        List<TestCase> cases = new ArrayList<>();
        for (Document document : documents) {
            List<Problem> problems = SchemaCheck.apply(SCHEMA.get(), document);
            problems.forEach(problem -> findings.accept(document.locate(Manifests.TEST_KIND, problem)));
            for (int i = 0;
                    problems.isEmpty() && i < document.root().get("cases").size();
                    i++) {
                cases.add(new TestCase(
                        document,
                        "cases[" + i + "]",
                        document.root().get("cases").get(i)));
            }
        }
        return cases;
    }

    public String name() {
        return spec.path("name").asText();
    }

    public int line() {
        return document.line(field);
    }

    /** Gives how the rules differ from what the case expects: nothing if it passes. */
    public List<String> run(Rules rules, Instant now) {
        try {
            if (spec.has("requests")) {
                return new Story(this, rules).run(time("start", spec.path("start"), Story.START));
            }
            Instant at = time("receivedAt", spec.at("/request/receivedAt"), now);
            Sample sample = sample(rules, field + ".request", spec.get("request"), 1);
            List<Reading> readings = sample.read(rules, at);
            Map<String, @Nullable Object> outputs = new HashMap<>();
            spec.path("outputs")
                    .forEachEntry((action, output) -> outputs.put(action, value(field + ".outputs." + action, output)));
            spec.path("responses")
                    .forEachEntry((action, response) ->
                            outputs.put(action, answer(field + ".responses." + action, response)));
            var expectations = new Expectations(this, rules);
            if (spec.path("expect").has("answer")) {
                expectations.answer(sample.answer(rules, at, outputs));
            }
            return expectations.check(
                    Lists.transform(readings, reading -> Explainer.explain(rules, reading, Redaction.NONE, outputs)));
        } catch (IllegalArgumentException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    private static Instant time(String name, JsonNode given, Instant otherwise) {
        try {
            return given.isTextual() ? Instant.parse(given.asText()) : otherwise;
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(name + " is not a time; write it as 2027-01-31T09:00:00Z", e);
        }
    }

    /** The stored form of the name of a route that the case speaks of. */
    String stored(Rules rules, String written) {
        return rules.resources()
                .namespaces()
                .resolve(rules.resources().usualNamespace(), qualified(rules, written))
                .toString();
    }

    /** Whether the case answers for this route. One for a namespace is not broken by what other teams take. */
    boolean covers(Rules rules, String route) {
        return !document.root().has("namespace")
                || ResourceName.namespaceOf(route).equals(ResourceName.namespaceOf(stored(rules, "route")));
    }

    private String qualified(Rules rules, String written) {
        boolean bare = rules.resources().namespaces().shared() && written.indexOf('/') < 0;
        return bare ? new ResourceName(document.root().path("namespace").asText(), written).toString() : written;
    }

    /** A value from the document as plain JSON. Unlike in a manifest, a number keeps the digits it was written with. */
    @Nullable
    Object value(String at, JsonNode node) {
        if (node.isObject()) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            node.forEachEntry((name, child) -> fields.put(writtenName(at, name), value(at + "." + name, child)));
            return fields;
        }
        if (node.isArray()) {
            return IntStream.range(0, node.size())
                    .mapToObj(i -> value(at + "[" + i + "]", node.get(i)))
                    .toList();
        }
        String written = document.spellings().getOrDefault(at, "");
        return Json.read((JSON_NUMBER.matcher(written).matches() ? written : node.toString()).getBytes(UTF_8));
    }

    SupposedAnswer answer(String at, JsonNode response) {
        return SupposedAnswer.of((Map<?, ?>) requireNonNull(value(at, response)));
    }

    // No cluster reads a test, so its field y need not be "true".
    private String writtenName(String at, String name) {
        return document.misread().stream()
                .filter(misread -> misread.field().equals(at + "." + name)
                        && misread.read().equals(name))
                .map(Document.Misreading::written)
                .findFirst()
                .orElse(name);
    }

    /** The request at this field. If it repeats, {@code number} counts from 1 and stands in for each {n}. */
    Sample sample(Rules rules, String at, JsonNode request, int number) {
        UnaryOperator<String> numbered =
                text -> request.has("repeat") ? text.replace("{n}", Integer.toString(number)) : text;
        Map<String, String> headers = new LinkedHashMap<>();
        request.path("headers").forEachEntry((name, value) -> headers.put(name, numbered.apply(value.asText())));
        String query = request.path("query")
                .propertyStream()
                .map(pair -> PercentEncoding.URL_VALUE.encode(pair.getKey()) + "="
                        + PercentEncoding.URL_VALUE.encode(
                                numbered.apply(pair.getValue().asText())))
                .collect(Collectors.joining("&"));
        Sample sample = new Sample(
                request.has("collector")
                        ? qualified(rules, request.get("collector").asText())
                        : null,
                headers,
                query,
                body(at, request, numbered),
                request.path("type").textValue(),
                request.path("method").textValue(),
                request.path("path").textValue());
        return request.has("json") || request.path("bodyFile").asText().endsWith(".json") ? sample.orJson() : sample;
    }

    private byte[] body(String at, JsonNode request, UnaryOperator<String> numbered) {
        if (request.has("json")) {
            String json = Json.text(value(at + ".json", request.get("json")));
            return numbered.apply(
                            request.has("repeat") ? WHOLE_COUNTER.matcher(json).replaceAll("{n}") : json)
                    .getBytes(UTF_8);
        }
        if (!request.has("bodyFile")) {
            return numbered.apply(request.path("body").asText()).getBytes(UTF_8);
        }
        Path file =
                Path.of(document.file()).resolveSibling(request.get("bodyFile").asText());
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new IllegalArgumentException("bodyFile " + file + ": " + ManifestFiles.describe(e), e);
        }
    }
}
