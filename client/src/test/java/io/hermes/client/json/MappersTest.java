package io.hermes.client.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.json.JsonMapper;

class MappersTest {
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Named(String orderId) {}

    record Noted(Optional<String> note) {}

    record Wrapped(JsonNode tree) {}

    private final JsonMapper three = new JsonMapper();

    @Test
    void jackson3KeepsItsTreesAnnotationsAndOptionals() throws IOException {
        var mapper = new Jackson3Mapper(three);

        assertThat(mapper.write(three.createObjectNode().put("a", 1)))
                .asString(UTF_8)
                .isEqualTo("{\"a\":1}");
        assertThat(mapper.write(new Named("o"))).asString(UTF_8).isEqualTo("{\"order_id\":\"o\"}");
        assertThat(mapper.read(mapper.write(new Noted(Optional.of("n"))), Noted.class))
                .isEqualTo(new Noted(Optional.of("n")));
        assertThatThrownBy(() -> mapper.read("{} {}".getBytes(UTF_8), Named.class))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aTreeOfTheOtherJacksonIsNeverTakenForABean() throws IOException {
        var two = new ObjectMapper();
        var mapper = new Jackson3Mapper(three);
        var wrapped = new Wrapped(two.readTree("{\"a\":[1,2.5]}"));

        assertThat(mapper.write(wrapped)).asString(UTF_8).isEqualTo("{\"tree\":{\"a\":[1,2.5]}}");
        assertThat(mapper.read(mapper.write(wrapped), Wrapped.class)).isEqualTo(wrapped);
        assertThatThrownBy(() -> new Jackson2Mapper(two).write(three.createObjectNode()))
                .hasMessageContaining("is made for Jackson 3");
    }

    @Test
    void theDefaultMapperRefusesWhatItWouldGarble() {
        var mapper = Jackson2Mapper.standard();

        for (Object payload :
                List.of(three.createObjectNode(), new Named("o"), Map.of("in", List.of(new Named("o"))))) {
            assertThatThrownBy(() -> mapper.write(payload)).hasMessageContaining("is made for Jackson 3");
        }
        assertThatThrownBy(() -> mapper.read("{}".getBytes(UTF_8), Named.class)).hasMessageContaining("Jackson3Mapper");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"a\": 1}|true",
                "' [] '|true",
                "[1] [2]|false",
                "[INFO] up|false",
                "{|false",
                "12|false",
                "''|false"
            })
    void onlyAWholeObjectOrArrayIsJsonText(String text, boolean json) {
        assertThat(JsonText.isObjectOrArray(text.getBytes(UTF_8))).isEqualTo(json);
    }
}
