package io.hermes.rules.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.explain.Preview;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds what an action sends against what a case expects, and adds each difference to the failures. */
record RequestExpectations(TestCase test, List<String> failures) {
    /** The expectations stand at {@code field} in the document. */
    void check(String label, String field, JsonNode expect, Preview actual) {
        if (expect.has("json")) {
            Body body = Body.of(Objects.requireNonNullElse(actual.body(), "").getBytes(UTF_8), Body.JSON);
            json(label + " json", test.value(field + ".json", expect.get("json")), body.payload());
        }
        if (expect.has("text")) {
            same(label + " text", expect.get("text").asText(), actual.body());
        }
        if (expect.has("url")) {
            same(label + " url", expect.get("url").asText(), actual.url());
        }
        expect.path("headers")
                .forEachEntry((header, value) -> same(
                        label + " header " + header,
                        value.asText(),
                        actual.headers().get(header)));
        expect.path("params")
                .forEachEntry((param, value) -> same(
                        label + " param " + param,
                        value.asText(),
                        actual.params().get(param)));
    }

    private void json(String what, @Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Map<?, ?> wanted
                && actual instanceof Map<?, ?> found
                && wanted.keySet().equals(found.keySet())) {
            wanted.forEach((name, value) -> json(what + "." + name, value, found.get(name)));
        } else if (expected instanceof List<?> wanted
                && actual instanceof List<?> found
                && wanted.size() == found.size()) {
            IntStream.range(0, wanted.size()).forEach(i -> json(what + "[" + i + "]", wanted.get(i), found.get(i)));
        } else if (!(expected instanceof Number && actual instanceof Number)
                || new BigDecimal(expected.toString()).compareTo(new BigDecimal(actual.toString())) != 0) {
            same(what, expected, actual);
        }
    }

    void same(String what, @Nullable Object expected, @Nullable Object actual) {
        if (!Objects.equals(expected, actual)) {
            failures.add(what + ": expected " + Json.text(expected) + " but got " + Json.text(actual));
        }
    }
}
