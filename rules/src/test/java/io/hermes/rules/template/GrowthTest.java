package io.hermes.rules.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.Samples;
import io.hermes.rules.event.Scope;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest {
    private static final Scope SCOPE = Scope.of(Samples.event("t", "{\"s\": \"" + "a".repeat(5000) + "b\"}"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payload.s.replace('a', payload.s)",
                "payload.s.replace('', payload.s)",
                "regex.replace(payload.s, 'a', payload.s)",
                "payload.s.split('').join(payload.s)"
            })
    void aTextThatWouldGrowManyTimesOverIsNotMade(String source) {
        assertThatThrownBy(() -> Expression.compile(source).evaluate(SCOPE))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining("would add more than 16 million characters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payload.s.replace('b', payload.s)",
                "payload.s.replace('a', payload.s, 1)",
                "regex.replace(payload.s, 'b', payload.s)",
                "[payload.s, payload.s].join().replace('b', '', 1)"
            })
    void fewLongReplacementsAreMade(String source) {
        assertThat((String) Expression.compile(source).evaluate(SCOPE)).hasSize(10_001);
    }
}
