package io.hermes.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.WatchEvent;
import io.hermes.crds.HermesRoute;
import io.hermes.operator.desired.Trees;
import io.hermes.rules.admit.Admission;
import io.hermes.rules.manifest.Resources;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShallowJsonTest {
    @ParameterizedTest
    @CsvSource({"80, true", "150, false", "9000, false"})
    void aDeeplyNestedRouteIsReadAndThenRefused(int depth, boolean accepted) {
        String route = Trees.of(Given.resource(
                        "Route",
                        "deep",
                        "{match: {}, actions: [{name: a, executorRef: {name: b}, body: {json: {a: DEEP, z: 1}}}]}"))
                .toString()
                .replace("\"DEEP\"", "{\"a\":[".repeat(depth / 2) + "]}".repeat(depth / 2));

        var serialization = ShallowJson.serialization();
        Object watched = serialization
                .unmarshal("{\"type\": \"ADDED\", \"object\": " + route + "}", WatchEvent.class)
                .getObject();
        HermesRoute read = serialization.convertValue(watched, HermesRoute.class);

        assertThat(Trees.of(read).at("/spec/actions/0/body/json/z").asInt()).isEqualTo(1);
        assertThat(Admission.admit(Resources.NONE, Resources.of(List.of(read)))
                        .verdicts()
                        .values())
                .singleElement()
                .satisfies(verdict ->
                        assertThat(verdict.accepted()).as("%s", verdict).isEqualTo(accepted));
    }
}
