package io.hermes.rules.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyText;
import io.hermes.rules.event.Event;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A search's first look at a body must hide just what a Viewer cannot see. */
class QuickRedactionTest {
    private static final List<String> STEPS = List.of(".a", ".b", "['ü']", "[0]", "[1]", "[*]", ".*");
    private static final List<String> SCALARS =
            List.of("1", "-0", "1.50e3", "true", "null", "\"x y\"", "\"M\\u00fcller \\/ \\\"q\\\"\"", "\"ß\"");

    private final Random random = new Random(16);

    @Test
    void readsAsTheFullRedactionDoes() {
        int hidden = 0;
        for (int i = 0; i < 5_000; i++) {
            List<String> paths = Stream.generate(this::path).limit(1 + i % 3).toList();
            String json = container(3);
            Event event = event(json, Body.JSON);
            var redaction = new Redaction(paths);

            String text =
                    BodyText.of(redaction.quickBody(event.body()).orElseThrow()).text();

            assertThat(text)
                    .as("%s in %s", paths, json)
                    .isEqualTo(BodyText.of(redaction.apply(event).body()).text());
            hidden += text.contains(Redaction.HIDDEN) ? 1 : 0;
        }
        assertThat(hidden).isBetween(1_000, 4_500);
    }

    @Test
    void hidesEachOfTwoFieldsWithOneName() {
        Body body = event("{\"a\": 1, \"b\": 2, \"\\u0061\": 3}", Body.JSON).body();

        assertThat(new Redaction(List.of("$.payload.a", "$.headers.b")).quickBody(body))
                .map(Body::asText)
                .hasValue("{\"a\":\"[redacted]\",\"b\":2,\"\\u0061\":\"[redacted]\"}");
    }

    @Test
    void leavesOtherPathsAndBodiesToTheFullRedaction() {
        for (String path : List.of("$.payload", "$.payload..a", "$.payload[-1]", "$.payload[0:1]")) {
            assertThat(new Redaction(List.of(path))
                            .quickBody(event("[{\"a\": 1}]", Body.JSON).body()))
                    .isEmpty();
        }
        Map.of("{\"a\": 1", Body.JSON, "\"a\"", Body.JSON, "{\"a\": 1}", Body.TEXT)
                .forEach((text, type) -> assertThat(new Redaction(List.of("$.payload.a"))
                                .quickBody(event(text, type).body()))
                        .isEmpty());
    }

    private String path() {
        return Stream.generate(() -> any(STEPS))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("", "$.payload", ""));
    }

    private String container(int depth) {
        boolean object = random.nextBoolean();
        return Stream.of(any(List.of("a", "\\u0061")), "b", "ü")
                .filter(name -> random.nextInt(4) > 0)
                .map(name -> (object ? "\"" + name + "\" : " : "")
                        + (depth > 0 && random.nextBoolean() ? container(depth - 1) : any(SCALARS)))
                .collect(Collectors.joining(",\n", object ? "{ " : "[ ", object ? "}" : "]"));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Event event(String text, String type) {
        Body body = Body.of(text.getBytes(UTF_8), type);
        return new Event("e", "", "in", "", "", 0, Instant.EPOCH, Map.of(), Map.of(), body, null, null, 0, List.of());
    }
}
