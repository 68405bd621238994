package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonPartTest {
    private static final List<String> SCALARS =
            List.of("0", "-2.50e3", "true", "null", "\"\"", "\"a ] , } \"", "\"é中\"", "\"\\\" \\u00e9\"");

    private final Random random = new Random(5);

    @Test
    void everyMemberIsCutAsItWasWrittenAndReadsAsItWouldAlone() {
        for (int round = 0; round < 2000; round++) {
            List<String> values =
                    Stream.generate(() -> value(3)).limit(random.nextInt(5)).toList();
            List<JsonPart> parts = new ArrayList<>();
            if (random.nextBoolean()) {
                parts.addAll(part(space() + array(values) + space()).elements(10));
            } else {
                part(space() + object(values) + space()).forEachField((name, value) -> parts.add(value));
            }

            assertThat(parts).hasSameSizeAs(values);
            for (int i = 0; i < values.size(); i++) {
                Body cut = parts.get(i).cut(Body.JSON);
                byte[] written = values.get(i).getBytes(UTF_8);
                assertThat(cut.bytes()).isEqualTo(written);
                assertThat(Json.text(cut.payload())).isEqualTo(Json.text(Json.readEagerly(written, 0, written.length)));
            }
        }
    }

    @Test
    void aMemberThatIsTooDeepSpoilsNoOther() {
        List<JsonPart> parts =
                part("[" + nested(257) + ", " + nested(256) + ", 7]").elements(10);

        assertThat(parts.get(0).cut(Body.JSON).problem()).get().asString().contains("nesting depth");
        assertThat(parts.get(1).cut(Body.JSON).problem()).isEmpty();
        assertThat(parts.get(2).cut(Body.JSON).payload()).isEqualTo(7L);
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheValue() {
        assertThat(part("\uFEFF{\"a\": 1}\r\n").cut(Body.JSON).bytes()).isEqualTo("{\"a\": 1}".getBytes(UTF_8));
    }

    @Test
    void aPartOfAnotherTypeIsReadAsThatType() {
        assertThat(part("[[1]]").elements(1).get(0).cut("text/csv").payload()).isEqualTo("[1]");
    }

    @Test
    void whatIsNotOneValueHasNoParts() {
        assertThat(List.of("", "\uFEFF", "[1", "[1] 2", nested(100_000)))
                .allSatisfy(
                        text -> assertThat(JsonPart.of(text.getBytes(UTF_8))).isEmpty());
    }

    private static JsonPart part(String json) {
        return JsonPart.of(json.getBytes(UTF_8)).orElseThrow();
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }

    private String value(int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return SCALARS.get(random.nextInt(SCALARS.size()));
        }
        List<String> members =
                Stream.generate(() -> value(depth - 1)).limit(random.nextInt(4)).toList();
        return random.nextBoolean() ? array(members) : object(members);
    }

    private String array(List<String> values) {
        return values.stream()
                .map(value -> space() + value + space())
                .collect(Collectors.joining(",", "[", space() + "]"));
    }

    private String object(List<String> values) {
        return values.stream()
                .map(value -> space() + "\"k" + random.nextInt(9) + "\"" + space() + ":" + space() + value + space())
                .collect(Collectors.joining(",", "{", space() + "}"));
    }

    private String space() {
        return List.of("", "", " ", "\r\n\t").get(random.nextInt(4));
    }
}
